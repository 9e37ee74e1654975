package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomRows(rng *rand.Rand, n int) []Row {
	rows := make([]Row, n)
	for r := range rows {
		for i := range rows[r] {
			rows[r][i] = float32(rng.NormFloat64())
		}
		rows[r][rng.IntN(Width)] = 0
		rows[r][rng.IntN(Width)] = 1
	}
	return rows
}

var step = Step{
	Beta1: 0.9, Gain1: 0.1, Beta2: 0.999, Gain2: 0.001,
	Rate: 0.01, Epsilon: 1e-8, Keep: 0.999, Min: -1.5, Max: 1.25, Floor: 1e-15,
}

func TestAssemblyEqualsGo(t *testing.T) {
	if !useAVX2 {
		t.Skip("no AVX2 on this processor")
	}
	rng := rand.New(rand.NewPCG(1, 2))
	view := []uint16{9, 4, 7, 5, 6, 8}
	for n := range 100 {
		rows := make([]uint16, n)
		for i := range rows {
			rows[i] = uint16(rng.IntN(len(view)))
		}
		fast := randomRows(rng, 10)
		for i, v := range fast[2] {
			fast[2][i] = v * v
		}
		plain := slices.Clone(fast)
		check := func(kernel string) {
			if !slices.Equal(fast, plain) {
				t.Fatalf("%s differs from its twin in round %d", kernel, n)
			}
		}
		Adam(&fast[0], &fast[1], &fast[2], &fast[3], &step)
		adamGo(&plain[0], &plain[1], &plain[2], &plain[3], &step)
		check("Adam")
		Sum(&fast[0], &fast[1], fast, view, rows)
		sumGo(&plain[0], &plain[1], plain, view, rows)
		check("Sum")
		Activate(&fast[3], &fast[1])
		activateGo(&plain[3], &plain[1])
		check("Activate")
		Scale(&fast[3], &fast[2], -0.3)
		scaleGo(&plain[3], &plain[2], -0.3)
		check("Scale")
		Scatter(&fast[3], fast, view, rows)
		scatterGo(&plain[3], plain, view, rows)
		check("Scatter")
		Drain(&fast[4], &fast[5])
		drainGo(&plain[4], &plain[5])
		check("Drain")
	}
}

func TestAdamMovesAndClips(t *testing.T) {
	w, grad := Row{1, 1.3, -1.6}, Row{2, -2, 2}
	var m, v Row
	Adam(&w, &m, &v, &grad, &step)
	want := 0.999 - 0.01*0.2/math.Sqrt(0.004)
	if math.Abs(float64(w[0])-want) > 1e-6 || w[1] != step.Max || w[2] != step.Min {
		t.Errorf("weights = %v, want %v, %v, %v", w[:3], want, step.Max, step.Min)
	}
}
