package study

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/selfplay"
)

// complete plays what a cell lacks, and writes its report.
func (r *run) complete(ctx context.Context, c cell, stage string) (played analysis.Cell, err error) {
	weights, err := r.weightsFor(ctx, c.rules)
	if err != nil {
		return played, err
	}
	opening, followed, err := r.openingFor(ctx, c)
	if err != nil {
		return played, err
	}
	games := selfplay.Options{
		Out: filepath.Join(r.Out, "cells", c.name), Nodes: c.nodes, Weights: cmp.Or(c.weights, weights), Params: r.Params, Upgrade: true,
		Setup: selfplay.Setup{Rules: c.rules, Seed: r.seed("cell", c.name), Start: c.start.position, Opening: opening, MaxPlies: r.MaxPlies},
		Host:  r.Within(stage),
	}
	if followed != nil {
		job, err := games.Job()
		if err != nil {
			return played, err
		}
		games.Reporter = games.Once(job.Warnings()...) // the cell's own warnings on its theory say more
	}
	s, err := r.playBatches(ctx, c, games, analysis.Options{Theory: followed, Workers: r.Workers})
	if err != nil {
		return played, err
	}
	if c.precision != 0 && marginOfError(s) > c.precision {
		reason := "more games would mostly be copies"
		if s.FromTheory() {
			reason = "the theory has too few lines for more games to help: raise --theory-positions in a new study"
		}
		s.Warnings = append(s.Warnings, fmt.Sprintf("The precision is ±%.1f points, not the ±%.1f asked for, since %s.", 100*marginOfError(s), 100*c.precision, reason))
	}
	// Paths are from the study's folder, which may be moved.
	s.Datasets[0].Path = path.Join("cells", c.name)
	err = report.Write(filepath.Join(r.Out, "reports", c.name), s, report.Options{Study: path.Join("..", "..", report.PageName), StartName: c.start.name})
	s.Tree = nil
	return analysis.Cell{
		Name: c.name, StartName: c.start.name, Refitted: c.weights == nil && weights != r.Weights,
		Report: path.Join("reports", c.name, report.PageName), Summary: s,
	}, err
}

// playBatches grows a cell until it has its number of games or its precision.
func (r *run) playBatches(ctx context.Context, c cell, games selfplay.Options, read analysis.Options) (*analysis.Summary, error) {
	var last *analysis.Summary
	for games.Games = c.firstBatch(cmp.Or(r.GamesAt[c.nodes], r.Games)); games.Games > 0; games.Games = c.nextBatch(last) {
		s, err := playAndMeasure(ctx, games, read)
		if err != nil {
			return nil, err
		}
		if last != nil && s.Engine != last.Engine {
			// The games that chose this batch's size were set aside, so choose the sizes again.
			return r.playBatches(ctx, c, games, read)
		}
		last = s
	}
	return last, nil
}

// playAndMeasure brings a dataset to at least games.Games, and measures exactly that many.
func playAndMeasure(ctx context.Context, games selfplay.Options, read analysis.Options) (*analysis.Summary, error) {
	if _, err := selfplay.Run(ctx, games); err != nil {
		return nil, err
	}
	read.MaxGames = games.Games
	return analysis.Analyze(ctx, []string{games.Out}, read)
}
