package tuning

import (
	"context"
	"fmt"
	"math"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/linear"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

func (f *fit) trainLinear(ctx context.Context) (err error) {
	if f.Start == nil {
		if f.Start, err = eval.Load("material"); err != nil {
			return err
		}
	}
	f.result.Start = f.Start.Name()
	if n := f.result.Positions.Training; n > f.MaxPositions {
		f.Warnf("%d training positions are thinned to at most %d; raise max-positions to use them all", n, f.MaxPositions)
	}
	limits := [2]int{f.MaxPositions, maxValidation}
	splits, err := f.set.Load(ctx, limits, sample.Encoding{New: linear.NewEncoder}, f.Counter("loading", "shards"))
	if err != nil {
		return err
	}
	var start []float64
	for _, v := range f.Start.Values() {
		start = append(start, float64(v)/eval.Scale)
	}
	solution, err := linear.Fit(ctx, linear.Problem{
		Training: splits[sample.Training], Validation: splits[sample.Validation], Start: start,
		Penalty: f.Regularisation, Iterations: f.Iterations, Patience: f.Patience, Workers: f.Workers,
		OnStep: func(p logistic.Point) {
			f.reportFitting("iterations", p.Step, f.Iterations, p.Training)
		},
	})
	if err != nil {
		return err
	}
	if f.result.Weights, err = roundLinear(solution.Weights, f.result.Rules); err != nil {
		return err
	}
	f.result.setCurve(solution.Curve, solution.Step)
	return f.measureQuantisation(ctx, limits)
}

func roundLinear(logOdds []float64, r rules.Rules) (*eval.Weights, error) {
	values := make([]int16, len(logOdds))
	for i, w := range logOdds {
		v := math.Round(w * eval.Scale)
		if !(math.Abs(v) <= eval.MaxValue) {
			return nil, fmt.Errorf("the fit diverged: %s reached %.0f, and the limit is ±%d; raise the regularisation, or add games",
				eval.FeatureName(i), v, eval.MaxValue)
		}
		values[i] = int16(v)
	}
	return eval.NewLinear(values, r)
}
