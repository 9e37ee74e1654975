package vector

import (
	"math/rand/v2"
	"testing"
)

func TestAssemblyEqualsGo(t *testing.T) {
	if Code() == "go" {
		t.Skip("no assembly for this processor")
	}
	random := rand.New(rand.NewPCG(1, 1))
	fill := func(rows []Row, units, limit int) {
		for r := range rows {
			rows[r] = Row{}
			for i := range units {
				rows[r][i] = int16(random.IntN(2*limit+1) - limit)
			}
		}
	}
	rows, views := make([]Row, 500), make([][4]uint16, 500)
	list := func(n int) []uint16 {
		inputs := make([]uint16, n)
		for i := range inputs {
			inputs[i] = uint16(random.IntN(len(rows)))
		}
		return inputs
	}
	for i := range views {
		views[i] = [4]uint16(list(4))
	}
	for trial := range 200 {
		var src, out Sums
		tile, units := Tile{Rows: rows, Half: trial%5 < 2}, Width
		if tile.Half {
			units /= 2
		}
		fill(rows, units, 1+trial*3/2)
		fill(src[:], units, [2]int{319, 32767}[trial%2]) // which saturates some sums
		fill(out[:], units, 125)
		add, remove, extra := list(trial%100), list(trial%3), list(trial%55)
		gotSums, wantSums := src, src
		var gotUnits, wantUnits Sums
		got, want := tile.Evaluate(&gotSums, &gotUnits, &out, views, add, remove, extra), evaluateGo(&wantSums, &wantUnits, &out, rows, views, add, remove, extra)
		if got != want || gotSums != wantSums || gotUnits != wantUnits {
			t.Fatalf("trial %d: output %d, want %d; equal sums: %v; equal units: %v", trial, got, want, gotSums == wantSums, gotUnits == wantUnits)
		}

		var weights LayerWeights
		for unit := range weights {
			fill(weights[unit][:], units, 250)
		}
		gotLayer, wantLayer := LayerSums{got, 1, -2}, LayerSums{got, 1, -2}
		AddLayer(&gotLayer, &weights, (*[2]Row)(gotUnits[2:]), (*[2]Row)(gotUnits[:]))
		addLayerGo(&wantLayer, &weights, (*[2]Row)(gotUnits[2:]), (*[2]Row)(gotUnits[:]))
		if gotLayer != wantLayer {
			t.Fatalf("trial %d: the second layer has %v, want %v", trial, gotLayer, wantLayer)
		}
	}
}
