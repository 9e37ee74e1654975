package logistic

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestLoss(t *testing.T) {
	for _, c := range [][4]float64{{0, 1, math.Ln2, -0.5}, {math.Log(3), 0, math.Log(4), 0.75}, {-1000, 1, 1000, -1}} {
		if loss, derivative := Loss(c[0], c[1]); math.Abs(loss-c[2]) > 1e-12 || math.Abs(derivative-c[3]) > 1e-12 {
			t.Errorf("Loss(%v, %v) = %v, %v, want %v", c[0], c[1], loss, derivative, c[2:])
		}
	}
}

func TestScaleIsRecovered(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var histogram Histogram
	histogram.Add(0, 1)
	if _, ok := histogram.Scale(10, 10000); ok {
		t.Error("a scale was fitted to scores of zero")
	}
	for range 100000 {
		score, outcome := rng.IntN(4001)-2000, -1
		if rng.Float64() < Sigmoid(float64(score)/850) {
			outcome = 1
		}
		histogram.Add(score, outcome)
	}
	if k, ok := histogram.Scale(10, 10000); !ok || math.Abs(k-850) > 20 {
		t.Errorf("scale = %v, %v, want 850", k, ok)
	}
}
