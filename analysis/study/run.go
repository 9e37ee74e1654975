package study

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/report"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/store"
)

// run is a study under way.
type run struct {
	Options
	result  analysis.Study
	weights map[rules.Rules]*eval.Weights
	noted   map[string]bool
}

// Run plays what the study in o.Out lacks, and writes its pages. The result
// depends on neither the workers nor interruptions. Its cells have no Tree.
func Run(ctx context.Context, o Options) (_ *analysis.Study, err error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if o.Weights == nil {
		if o.Weights, err = eval.Load("best"); err != nil {
			return nil, err
		}
	}
	cells, shared, err := o.grid()
	if err != nil {
		return nil, err
	}
	folder, err := store.Claim(o.Out, "study")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	r := &run{Options: o, weights: map[rules.Rules]*eval.Weights{}, noted: map[string]bool{}}
	r.result = analysis.Study{Weights: o.Weights.Name(), Refits: []analysis.Refit{}, Warnings: []string{}}
	if r.result.Seed, err = o.resumePlan(shared); err != nil {
		return nil, err
	}
	for i, c := range cells {
		if err := r.add(ctx, c, fmt.Sprintf("%s (%d of %d)", c.name, i+1, len(cells))); err != nil {
			return nil, err
		}
	}
	r.result.Differences = analysis.Compare(r.result.Cells)
	r.warnOfEngines()
	r.gatherWarnings()
	return &r.result, report.WriteStudy(o.Out, &r.result)
}

// add plays one cell, and writes its report.
func (r *run) add(ctx context.Context, c cell, stage string) error {
	weights, err := r.weightsFor(ctx, c.rules)
	if err != nil {
		return err
	}
	s, err := r.playBatches(ctx, c, weights, stage)
	if err != nil {
		return err
	}
	if c.precision != 0 && marginOfError(s) > c.precision {
		s.Warnings = append(s.Warnings, fmt.Sprintf("The precision is ±%.1f points, not the ±%.1f asked for, since more games would mostly be copies.", 100*marginOfError(s), 100*c.precision))
	}
	// Paths are from the study's folder, which may be moved.
	s.Datasets[0].Path = path.Join("cells", c.name)
	alone := *s
	if warning := weights.Warning(c.rules); warning != "" {
		alone.Warnings = append(slices.Clone(s.Warnings), "Note that "+warning+".")
	}
	if err := report.Write(filepath.Join(r.Out, "reports", c.name), &alone, report.Options{}); err != nil {
		return err
	}
	s.Tree = nil
	r.result.Cells = append(r.result.Cells, analysis.Cell{
		Name: c.name, Refitted: weights != r.Weights, Report: path.Join("reports", c.name, report.PageName), Summary: s,
	})
	return nil
}

// playBatches grows a cell until it has its number of games or its precision.
func (r *run) playBatches(ctx context.Context, c cell, weights *eval.Weights, stage string) (*analysis.Summary, error) {
	var last *analysis.Summary
	for games := c.firstBatch(r.Games); games > 0; games = c.nextBatch(last) {
		s, err := r.play(ctx, c, weights, games, stage)
		if err != nil {
			return nil, err
		}
		if last != nil && s.Engine != last.Engine {
			// The games that chose this batch's size were set aside, so choose the sizes again.
			return r.playBatches(ctx, c, weights, stage)
		}
		last = s
	}
	return last, nil
}

// play brings a cell to at least so many games, and measures exactly that many.
func (r *run) play(ctx context.Context, c cell, weights *eval.Weights, games int, stage string) (*analysis.Summary, error) {
	dir := filepath.Join(r.Out, "cells", c.name)
	_, err := selfplay.Run(ctx, selfplay.Options{
		Out: dir, Games: games, Nodes: c.nodes, Rules: c.rules, Weights: weights, Params: r.Params, Seed: r.seed("cell", c.name),
		Start: c.start, Opening: r.Opening, MaxPlies: r.MaxPlies, Upgrade: true, Runner: r.Runner, Workers: r.Workers,
		Progress: func(p selfplay.Progress) { r.progress(stage, "games", p.Games, p.Total) }, Note: r.note,
	})
	if err != nil {
		return nil, err
	}
	return analysis.Analyze(ctx, []string{dir}, analysis.Options{MaxGames: games, Workers: r.Workers})
}

func (r *run) seed(part, name string) *uint64 {
	return new(selfplay.DeriveSeed(r.result.Seed, part, name))
}

func (r *run) progress(stage, unit string, done, total int) {
	if r.Progress != nil {
		r.Progress(Progress{stage, unit, done, total})
	}
}

func (r *run) note(text string) {
	if r.Note != nil && !r.noted[text] {
		r.noted[text] = true
		r.Note(text)
	}
}
