package tuning

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// fit is the state of one call of Fit.
type fit struct {
	Options
	sources *sample.Sources
	set     *sample.Set
	result  Result
}

// Fit fits weights to the data, and writes them to o.Out if that is set. It
// writes no weights if the filters leave no positions, the fit diverges, or ctx ends.
func Fit(ctx context.Context, o Options) (*Result, error) {
	began := time.Now()
	f := &fit{Options: o}
	f.Workers = cores.Count(o.Workers)
	defer f.close()
	train := f.trainLinear
	if o.Model == Network {
		train = f.trainNetwork
	}
	for _, stage := range []func(context.Context) error{f.open, f.scan, train, f.measureGain, f.recordOrigin} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	r := &f.result
	if !o.SmallStep && !r.KeptStart && r.After.Validation != nil && *r.After.Validation >= *r.Before.Validation {
		f.Warn("the new weights predict the held-out games no better than the start did; more games would help")
	}
	r.Hash, r.PieceValues, r.Seconds = r.Weights.Hash(), pieceValues(r.Weights), time.Since(began).Seconds()
	if err := f.write(); err != nil {
		return nil, err
	}
	return r, nil
}

func (f *fit) close() {
	if f.sources != nil {
		_ = f.sources.Close() // a temporary file that stays harms no result
	}
}

func (f *fit) open(ctx context.Context) (err error) {
	if err := f.Check(); err != nil {
		return err
	}
	if len(f.Data) == 0 {
		return input.Errorf("there is nothing to fit: name a dataset or a table")
	}
	if f.Out != "" {
		if err := f.output().Check(); err != nil {
			return err
		}
	}
	if f.sources, err = sample.Open(ctx, f.Data, f.Rules); err != nil {
		return err
	}
	for _, warning := range f.sources.Warnings {
		f.Warn(warning)
	}
	if f.sources.Repeated > 0 {
		f.Warnf("some of the data were given more than once; they count once, with the scores of the first dataset that has them")
	}
	if engines := f.sources.Engines; len(engines) > 1 {
		f.Warnf("the fit and its losses pool the games of %d versions of the engine: %s", len(engines), strings.Join(engines, ", "))
	}
	if f.sources.LacksPlies && f.SkipPlies > 0 {
		f.Warnf("skip-plies does not apply to a table without the column ply")
	}
	if _, lookahead := f.target(); lookahead > 0 && len(f.sources.Unordered) > 0 {
		f.Warnf("the rows of %s are not in order, so many get no lookahead: sort them by game and ply", strings.Join(f.sources.Unordered, ", "))
	}
	if f.Start != nil && f.Start.Model() != f.Model {
		if f.Model == Linear {
			return input.Errorf("%s is a network, so a linear fit cannot start from it", f.Start.Name())
		}
		f.Start = nil
	}
	if f.Start != nil && f.Width != 0 && f.Start.Width() > f.Width {
		f.Warnf("%s has %d units, so a network of %d cannot start from it, and starts from random weights", f.Start.Name(), f.Start.Width(), f.Width)
		f.Start = nil
	}
	if f.Start != nil && f.Start.Warning(f.sources.Rules) != "" {
		f.Warn(f.Start.Warning(f.sources.Rules))
	}
	return nil
}

func (f *fit) scan(ctx context.Context) (err error) {
	if f.set, err = sample.Scan(ctx, f.sources, f.sampleConfig(), f.Workers, f.Counter("reading", "shards")); err != nil {
		return err
	}
	n := countPositions(f.set)
	if n.Training == 0 {
		return input.Errorf("the filters leave no positions to fit: they left out %d as opening plies or repeats, "+
			"%d with neither score nor outcome, %d as checks, %d as captures and %d as mates; relax them, or add games",
			n.Opening, n.Unlabelled, n.Checks, n.Captures, n.Mates)
	}
	if n.Validation == 0 && f.Validation > 0 {
		f.Warnf("there are too few games to hold any out, so nothing guards against overfitting")
	}
	if warning := f.set.FitScoreScale(eval.Scale); warning != "" {
		f.Warn(warning)
	}
	f.result = Result{Model: f.Model, Rules: f.sources.Rules, Positions: n, ScoreScale: f.set.ScoreScale}
	return f.checkOrigin()
}

func (f *fit) reportFitting(unit string, done, total int, loss float64) {
	step := progress.Step{Label: "fitting", Unit: unit, Done: done, Total: total}
	if loss != 0 { // there is none before the first batch
		step.Status = fmt.Sprintf("loss %.4f", loss)
	}
	f.Progress(step)
}
