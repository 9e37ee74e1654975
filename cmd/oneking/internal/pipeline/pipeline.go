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
	"github.com/onekingshogi/oneking/configs"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/tuning/loop"
)

// options is a run's options, with methods.
type options configs.RunOptions

// Result is what a run made.
type Result struct {
	loop.Result
	Seed    uint64            `json:"seed"`
	Weights string            `json:"weights"` // the path of the best
	Report  string            `json:"report"`  // the path of the page
	Balance *analysis.Summary `json:"balance"`
	// Gain is the Elo of the best weights against those that the run began with, from GainMatch.
	Gain stats.Estimate `json:"training_gain"`
}

// Text returns the run's first answers as a few lines for a terminal.
func (r Result) Text() string { return report.BalanceText(r.Balance, history(r.Result)) }

// Run makes, resumes or extends a run.
func Run(ctx context.Context, given configs.RunOptions) (r Result, err error) {
	o := options(given)
	training, err := loop.Open(o.Loop)
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, training.Close()) }()
	r.Seed, r.Weights = training.Seed(), o.path(loop.BestName)
	games := o.balance(r.Seed)
	if o.Replicas == 0 {
		err = games.check()
	}
	if err := cmp.Or(err, report.Check(o.path("report"))); err != nil {
		return r, err
	}
	if err := training.Folder().WriteFile(configs.SavedName, o.Saved(r.Seed)); err != nil {
		return r, err
	}
	if r.Result, err = training.Run(ctx); err != nil {
		return r, err
	}
	read := o.Analysis
	read.MaxGames, read.Workers = o.BalanceGames, cmp.Or(read.Workers, o.Loop.Selfplay.Workers)
	read.Reporter = o.Loop.Selfplay.Reporter
	if o.Replicas > 0 {
		r.Balance, err = o.replicate(ctx, r.Seed, r.Best, read)
	} else if read.Theory, err = games.play(ctx, r.Best); err == nil {
		r.Balance, err = analysis.Analyze(ctx, []string{games.Out}, read)
	}
	if err != nil {
		return r, err
	}
	if len(r.Engines) > 1 {
		r.Balance.Warnings = append(r.Balance.Warnings, fmt.Sprintf(
			"The generations' matches were played by %d versions of the engine (%s). The balance figures are from %s alone.",
			len(r.Engines), strings.Join(r.Engines, ", "), r.Balance.Engine))
	}
	o.Report.History, r.Report = history(r.Result), filepath.Join(o.path("report"), report.PageName)
	r.Gain = report.Gain(o.Report.History)
	return r, report.Write(o.path("report"), r.Balance, o.Report)
}

func (o *options) path(name string) string { return filepath.Join(o.Loop.Out, name) }
