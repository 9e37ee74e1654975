package tuning

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/onekingshogi/oneking/tuning/internal/logistic"
)

func TestOnlyBetterJudgementIsAGain(t *testing.T) {
	// games returns positions whose true log-odds each side sees with some noise, times a factor.
	games := func(noise, factor [2]float64) (all []comparison) {
		rng := rand.New(rand.NewPCG(1, 1))
		for i := range 2000 {
			truth, mistake := rng.NormFloat64(), rng.NormFloat64()
			logits := [2]float64{factor[0] * (truth + noise[0]*mistake), factor[1] * (truth + noise[1]*mistake)}
			all = append(all, comparison{logits, logistic.Sigmoid(truth), i%20 == 19})
		}
		return all
	}
	if g := gain(games([2]float64{0.5, 0.5}, [2]float64{3, 1})); math.Abs(g.Value) > 1e-5 {
		t.Errorf("another scale alone gains %v", g)
	}
	if g := gain(games([2]float64{0.5, 0.3}, [2]float64{1, 3})); !(g.Low > 0) {
		t.Errorf("less noise gains %v", g)
	}
	if g := gain(games([2]float64{0.3, 0.5}, [2]float64{3, 1})); !(g.High < 0) {
		t.Errorf("more noise gains %v", g)
	}
}
