package tuning

import (
	"context"
	"math"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// gainPositions is about the most held-out positions that a gain is measured on.
const gainPositions = 100_000

// gainGames is the fewest held-out games that bound a gain. A game's gain is too skewed for fewer.
const gainGames = 20

// comparison is a held-out position, with the log-odds that the start and the new weights give it.
type comparison struct {
	logits   [2]float64
	target   float64
	endsGame bool
}

// measureGain sets the new weights against the start on the held-out games. Multiplying all
// values by one factor lowers a loss without making weights play better, so each is given its best factor.
func (f *fit) measureGain(ctx context.Context) error {
	r := &f.result
	if f.Start == nil || r.Positions.Validation == 0 || r.KeptStart {
		return nil
	}
	var all []comparison
	stride := (r.Positions.Validation + gainPositions - 1) / gainPositions
	err := f.set.InOrder(ctx, f.Counter("comparing", "shards"), func(part int) (_ func() error, err error) {
		var some []comparison
		if part%stride == 0 {
			some, err = f.compare(part)
		}
		return func() error { all = append(all, some...); return nil }, err
	})
	if err == nil && len(all) > 0 {
		r.Gain = new(gain(all))
	}
	return err
}

func (f *fit) compare(part int) (all []comparison, err error) {
	before, after := eval.NewEvaluator(f.Start), eval.NewEvaluator(f.result.Weights)
	var game int64
	err = f.set.WalkHeldOut(part, func(p *sample.Position) {
		if !p.Kept {
			return
		}
		if len(all) > 0 && p.Game == game {
			all[len(all)-1].endsGame = false
		}
		logits := [2]float64{float64(before.Evaluate(p.Position)) / eval.Scale, float64(after.Evaluate(p.Position)) / eval.Scale}
		all, game = append(all, comparison{logits, float64(p.Target), true}), p.Game
	})
	return all, err
}

// gain returns the mean fall in the loss. Its interval's unit is the game.
func gain(all []comparison) stats.Estimate {
	const offset = 1 // a Ratio takes no negative mean
	factors := [2]float64{bestFactor(all, 0), bestFactor(all, 1)}
	var ratio stats.Ratio
	var sum, count, games float64
	for _, c := range all {
		before, _ := logistic.Loss(factors[0]*c.logits[0], c.target)
		after, _ := logistic.Loss(factors[1]*c.logits[1], c.target)
		if sum, count = sum+offset+before-after, count+1; c.endsGame {
			ratio.Add(sum, count)
			sum, count, games = 0, 0, games+1
		}
	}
	e := ratio.Mean(1).Map(func(mean float64) float64 { return mean - offset })
	if games < gainGames {
		e.Low, e.High = math.Inf(-1), math.Inf(1)
	}
	return e
}

// bestFactor returns the positive factor of one side's log-odds that gives the least loss.
// The loss is convex in it, so the sign of its slope guides a bisection.
func bestFactor(all []comparison, side int) float64 {
	low, high := 1.0/16, 16.0
	for range 12 {
		middle, slope := math.Sqrt(low*high), 0.0
		for _, c := range all {
			slope += (logistic.Sigmoid(middle*c.logits[side]) - c.target) * c.logits[side]
		}
		if slope > 0 {
			high = middle
		} else {
			low = middle
		}
	}
	return math.Sqrt(low * high)
}
