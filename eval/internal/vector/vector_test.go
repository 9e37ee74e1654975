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
		var src, out, got, want Sums
		tile, units := Tile{Rows: rows, Half: trial%5 < 2}, Width
		if tile.Half {
			units /= 2
		}
		fill(rows, units, 1+trial*3/2)
		fill(src[:], units, [2]int{319, 32767}[trial%2]) // which saturates some sums
		fill(out[:], units, 125)
		add, remove := list(trial%100), list(trial%3)
		tile.Update(&got, &src, views, add, remove)
		if updateGo(&want, &src, rows, views, add, remove); got != want {
			t.Fatalf("trial %d: the sums differ", trial)
		}
		if got, want := tile.Output(&src, views, add, &out), outputGo(&src, rows, views, add, &out); got != want {
			t.Fatalf("trial %d: output %d, want %d", trial, got, want)
		}
	}
}
