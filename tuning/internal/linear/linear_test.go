package linear

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

var planted = []float64{0.05, -0.4, 0.9, 0, -1.3, 0.6}

// coinFlips returns positions whose results are drawn by the planted weights.
// The first feature has large counts, and the later ones are ever rarer.
func coinFlips(seed uint64, n int) []*sample.Block {
	rng, block := rand.New(rand.NewPCG(seed, 0)), new(sample.Block)
	for range n {
		var codes []uint16
		var logOdds float64
		for feature, w := range planted {
			count := rng.IntN(3) - 1
			if feature == 0 {
				count = rng.IntN(41) - 20
			}
			if rng.IntN(feature+1) == 0 {
				codes, logOdds = appendCodes(codes, uint16(feature), count), logOdds+float64(count)*w
			}
		}
		var result float32
		if rng.Float64() < logistic.Sigmoid(logOdds) {
			result = 1
		}
		block.Add(codes, result)
	}
	return []*sample.Block{block}
}

func problem(training int) Problem {
	return Problem{Training: coinFlips(1, training), Start: make([]float64, len(planted)), Iterations: 50, Workers: 2}
}

func TestGradientIsTheSlopeOfTheObjective(t *testing.T) {
	p := problem(20000)
	p.Start, p.Penalty = []float64{0.1, 0, -1, 2, 0, 0.3}, 500
	s, x := newOptimizer(p), []float64{0.1, -0.2, 0.3, -0.05, 0.2, -0.4}
	want := fd.Gradient(nil, func(x []float64) float64 { s.evaluate(x); return s.value }, x, &fd.Settings{Formula: fd.Central})
	if s.evaluate(x); !floats.EqualApprox(s.gradient, want, 1e-7) {
		t.Errorf("gradient = %v, want %v", s.gradient, want)
	}
}

func TestPlantedWeightsAreRecovered(t *testing.T) {
	got, err := Fit(t.Context(), problem(100000))
	if err != nil || floats.Distance(got.Weights, planted, math.Inf(1)) > 0.06 {
		t.Errorf("weights = %v, %v; want %v", got.Weights, err, planted)
	}
	if got.Step > 15 {
		t.Errorf("%d iterations for six preconditioned weights", got.Step)
	}
}

func TestPenaltyPullsTowardsTheStart(t *testing.T) {
	p := problem(1000)
	p.Start, p.Penalty = []float64{0, 1, 1, 1, 1, 1}, 1e7
	if got, err := Fit(t.Context(), p); err != nil || floats.Distance(got.Weights, p.Start, math.Inf(1)) > 0.001 {
		t.Errorf("weights = %v, %v; want nearly %v", got.Weights, err, p.Start)
	}
}

func TestEarlyStoppingKeepsTheBestIterate(t *testing.T) {
	p := problem(12)
	p.Validation, p.Patience = coinFlips(2, 2000), 3
	got, err := Fit(t.Context(), p)
	if err != nil || len(got.Curve) != got.Step+1+p.Patience {
		t.Fatalf("kept step %d of %d points, %v", got.Step, len(got.Curve), err)
	}
	loss := newObjective(p.Validation, len(planted), 1).loss(got.Weights, nil)
	for _, point := range got.Curve[1:] {
		if point.Validation < loss {
			t.Errorf("step %d has the loss %v, below the kept weights' %v", point.Step, point.Validation, loss)
		}
	}
}
