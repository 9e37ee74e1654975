package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/tuning/loop"
)

// Options describes a run.
type Options struct {
	// Loop is the training. Its folder, seed, rules, start position, runner and
	// callbacks serve the later stages too, whose Progress has no Generation.
	// Its Budget does not cover them.
	Loop loop.Options
	// BalanceGames is how many games the report is about, and BalanceNodes their
	// limit for a move; if that is zero, it is self-play's.
	BalanceGames int
	BalanceNodes int64
	// Theory, if set, has those games follow a theory that the best weights grow.
	// Otherwise their openings are sampled.
	Theory *Theory
	// KeepOpening lets a run that was begun with sampled balance games keep them.
	KeepOpening bool

	Analysis analysis.Options
	Report   report.Options

	// Config, if not nil, returns the text to keep as config.yaml, once the seed is known.
	Config func(seed uint64) ([]byte, error)
}

// Theory sizes a run's opening theory.
type Theory struct {
	// Positions is how many it holds; 0 means theory.DefaultPositions.
	Positions int
	// Nodes is the search of each; 0 means 30 times a balance game's nodes a move.
	Nodes int64
	// Margin is what each player may give away along a line; 0 means theory.DefaultMargin.
	Margin int
}

// Result is what a run made.
type Result struct {
	loop.Result
	Seed    uint64            `json:"seed"`
	Weights string            `json:"weights"` // the path of the best
	Report  string            `json:"report"`  // the path of the page
	Balance *analysis.Summary `json:"balance"`
	// Gain is the Elo of the best weights against those that the run began with.
	Gain stats.Estimate `json:"training_gain"`
}

// Text returns the run's first answers as a few lines for a terminal.
func (r Result) Text() string { return report.RunText(r.Balance, history(r.Generations)) }

// Run makes, resumes or extends the run in o.Loop.Out.
func Run(ctx context.Context, o Options) (r Result, err error) {
	if o.BalanceGames < 1 {
		return r, input.Errorf("balance-games is %d: give 1 or more", o.BalanceGames)
	}
	training, err := loop.Open(o.Loop)
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, training.Close()) }()
	r.Seed, r.Weights = training.Seed(), o.path(loop.BestName)
	if err := o.keepOpening(); err != nil {
		return r, err
	}
	games := o.balance(r.Seed)
	if err := games.check(); err != nil {
		return r, err
	}
	if err := errors.Join(o.savePlan(), o.saveConfig(r.Seed)); err != nil {
		return r, err
	}
	if r.Result, err = training.Run(ctx); err != nil {
		return r, err
	}
	read := o.Analysis
	if read.Theory, err = games.play(ctx, r.Best); err != nil {
		return r, err
	}
	read.MaxGames, read.Workers = o.BalanceGames, cmp.Or(read.Workers, o.Loop.Selfplay.Workers)
	read.Progress = func(done, total int) { o.progress("report", "games", done, total) }
	if r.Balance, err = analysis.Analyze(ctx, []string{games.Out}, read); err != nil {
		return r, err
	}
	if len(r.Engines) > 1 {
		r.Balance.Warnings = append(r.Balance.Warnings, fmt.Sprintf(
			"The generations' matches were played by %d versions of the engine (%s), and their summed Elo spans them all. The balance figures are from %s alone.",
			len(r.Engines), strings.Join(r.Engines, ", "), r.Balance.Engine))
	}
	o.Report.History, r.Report = history(r.Generations), filepath.Join(o.path("report"), report.PageName)
	r.Gain = report.Gain(o.Report.History)
	return r, report.Write(o.path("report"), r.Balance, o.Report)
}

func (o *Options) path(name string) string { return filepath.Join(o.Loop.Out, name) }

func (o *Options) progress(stage, unit string, done, total int) {
	if o.Loop.Progress != nil {
		o.Loop.Progress(loop.Progress{Stage: stage, Unit: unit, Done: int64(done), Total: int64(total)})
	}
}

func (o *Options) saveConfig(seed uint64) error {
	if o.Config == nil {
		return nil
	}
	text, err := o.Config(seed)
	if err != nil {
		return err
	}
	return store.WriteFile(o.path("config.yaml"), text)
}
