package study

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/selfplay"
)

// complete plays what a cell lacks, and writes its report.
func (r *run) complete(ctx context.Context, c cell, stage string) (analysis.Cell, error) {
	played, err := r.play(ctx, c, stage, analysis.Options{Workers: r.Workers})
	if err != nil {
		return played, err
	}
	s := played.Summary
	if c.precision != 0 && marginOfError(s) > c.precision {
		reason := "more games would mostly be copies"
		switch {
		case len(s.Replicas) == MaxReplicas:
			reason = fmt.Sprintf("a cell may have no more than %d replicas", MaxReplicas)
		case s.FromTheory():
			reason = "the theory has too few lines for more games to help: raise --theory-positions in a new study"
		}
		s.Warnings = append(s.Warnings, fmt.Sprintf("The precision is ±%s points, not the ±%s asked for, since %s.",
			prose.Decimal(100*marginOfError(s), 1), prose.Decimal(100*c.precision, 1), reason))
	}
	if c.weights != nil && r.Replicas > 0 {
		s.Describes += " In this variation, the weights " + c.weights.Name() + " play in place of each replica's own."
	}
	// A report opens its first sample, and the study's page links to it as the typical game.
	if at := slices.IndexFunc(s.Samples, func(game analysis.Sample) bool { return game.Kind == "typical" }); at > 0 {
		s.Samples[0], s.Samples[at] = s.Samples[at], s.Samples[0]
	}
	err = report.Write(filepath.Join(r.Out, "reports", c.name), s, report.Options{Study: path.Join("..", "..", report.PageName), StartName: c.start.name})
	s.Tree = nil
	played.Name, played.StartName, played.Report = c.name, c.start.name, path.Join("reports", c.name, report.PageName)
	return played, err
}

// play brings a cell to its size, and measures it.
func (r *run) play(ctx context.Context, c cell, stage string, read analysis.Options) (analysis.Cell, error) {
	if r.Replicas > 0 {
		return r.playReplicas(ctx, c, stage, read)
	}
	whole := replica{run: r}
	games, own, err := whole.gamesFor(ctx, c, stage)
	if err != nil {
		return analysis.Cell{}, err
	}
	read.Theory = own.Theory
	s, err := r.playBatches(ctx, c, games, read)
	if err != nil {
		return analysis.Cell{}, err
	}
	s.Datasets[0].Path = whole.within("cells", c.name)
	return analysis.Cell{Refitted: c.weights == nil && games.Weights != r.Weights, Summary: s}, nil
}

// gamesFor returns how a replica plays a cell's games, and how to read them. It makes the
// weights and the theory the first time.
func (r replica) gamesFor(ctx context.Context, c cell, stage string) (games selfplay.Options, read analysis.Options, err error) {
	weights, err := r.weightsFor(ctx, c.rules)
	if err != nil {
		return games, read, err
	}
	opening, followed, err := r.openingFor(ctx, c)
	if err != nil {
		return games, read, err
	}
	games = selfplay.Options{
		Out: r.path("cells", c.name), Nodes: c.nodes, Weights: cmp.Or(c.weights, weights), Params: r.Params, Upgrade: true,
		Setup: selfplay.Setup{Rules: c.rules, Seed: r.seed("cell", c.name), Start: c.start.position, Opening: opening, MaxPlies: r.MaxPlies},
		Host:  r.stage(stage),
	}
	if followed != nil {
		job, err := games.Job()
		if err != nil {
			return games, read, err
		}
		games.Reporter = games.Once(job.Warnings()...) // the cell's own warnings on its theory say more
	}
	return games, analysis.Options{Theory: followed, Workers: r.Workers}, nil
}

// gamesOf returns the size of a cell that has no precision.
func (o *Options) gamesOf(c cell) int { return cmp.Or(o.GamesAt[c.nodes], o.Games) }

// playBatches grows a cell without replicas until it has its number of games or its precision.
func (r *run) playBatches(ctx context.Context, c cell, games selfplay.Options, read analysis.Options) (*analysis.Summary, error) {
	var last *analysis.Summary
	for games.Games = c.firstBatch(r.gamesOf(c)); games.Games > 0; games.Games = c.nextBatch(last) {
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
