package kernel

import (
	"math"
	"math/rand/v2"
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

// operands are what the kernels read and write.
type operands struct {
	rows   [6]Row
	fixed  [6]Fixed
	packed [6]Packed
	sums   [2][4]Fixed
}

func TestAssemblyEqualsGo(t *testing.T) {
	if !useVector {
		t.Skip("no assembly for this processor")
	}
	rng := rand.New(rand.NewPCG(1, 2))
	views := [][4]uint16{{0, 1, 2, 3}, {5, 4, 3, 2}, {1, 1, 1, 1}, {4, 0, 5, 2}, {2, 3, 0, 1}, {3, 5, 4, 0}}
	for n := range 100 {
		list := make([]uint16, n) // the longer ones saturate some sums
		for i := range list {
			list[i] = uint16(rng.IntN(len(views)))
		}
		fast := operands{rows: [6]Row(randomRows(rng, 6))}
		for i, v := range fast.rows[2] {
			fast.rows[2][i] = max(v, -v) // a second moment
		}
		plain := fast
		check := func(kernel string) {
			if fast != plain {
				t.Fatalf("%s differs from its twin in round %d", kernel, n)
			}
		}
		for r := range fast.rows {
			Fix(&fast.fixed[r], &fast.rows[r])
			fixGo(&plain.fixed[r], &plain.rows[r])
			check("Fix")
			Pack(&fast.packed[r], &fast.rows[r])
			packGo(&plain.packed[r], &plain.rows[r])
			check("Pack")
		}
		Adam(&fast.rows[0], &fast.rows[1], &fast.rows[2], &fast.rows[3], &step)
		adamGo(&plain.rows[0], &plain.rows[1], &plain.rows[2], &plain.rows[3], &step)
		check("Adam")
		for i := range 2 {
			Sum(&fast.sums[i], &fast.sums[0], fast.fixed[:], views, list)
			sumGo(&plain.sums[i], &plain.sums[0], plain.fixed[:], views, list)
			check("Sum")
		}
		Activate(&fast.rows[3], &fast.rows[1], &fast.fixed[0])
		activateGo(&plain.rows[3], &plain.rows[1], &plain.fixed[0])
		check("Activate")
		Scale(&fast.rows[3], &fast.rows[2], -0.3)
		scaleGo(&plain.rows[3], &plain.rows[2], -0.3)
		check("Scale")
		Gather(&fast.rows[3], &fast.rows[0], fast.packed[:], list)
		gatherGo(&plain.rows[3], nil, plain.packed[:], list)
		check("Gather")
		Drain(&fast.rows[4], &fast.rows[5])
		drainGo(&plain.rows[4], &plain.rows[5])
		check("Drain")
	}
}

func TestSixteenBitRowsRoundToTheNearest(t *testing.T) {
	for _, row := range randomRows(rand.New(rand.NewPCG(3, 4)), 20) {
		var fixed Fixed
		var unpacked Row
		packed := make([]Packed, 1)
		Fix(&fixed, &row)
		Pack(&packed[0], &row)
		Gather(&unpacked, &row, packed, []uint16{0})
		for i, x := range row {
			if math.Abs(float64(fixed[i])-float64(x*One)) > 0.5 || math.Abs(float64(unpacked[i]-x)) > math.Abs(float64(x))/256 {
				t.Fatalf("%v is %d when fixed and %v when packed", x, fixed[i], unpacked[i])
			}
		}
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
