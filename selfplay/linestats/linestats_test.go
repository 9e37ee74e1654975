package linestats

import (
	"math"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// The coverage of intervals built on these sizes is tested in internal/stats.

// sample has a line for each count of wins in the given number of games.
func sample(firstKey uint64, games int, wins ...int) *Sample {
	s := new(Sample)
	for line, won := range wins {
		for game := range games {
			x := 0
			if game < won {
				x = 1
			}
			s.Add(firstKey+uint64(line), x, 1)
		}
	}
	return s
}

func TestEffective(t *testing.T) {
	const student4 = 2.776445 / 1.959964 // the quantile at four degrees of freedom, over the normal one
	for name, c := range map[string]struct {
		sample *Sample
		want   float64
	}{
		"no games":            {new(Sample), 0},
		"one line":            {sample(0, 100, 60), 1},
		"no wins at all":      {sample(0, 100, 0, 0, 0, 0), 4},
		"the line decides":    {sample(0, 100, 0, 100, 100, 0, 100), 5},
		"a game a line":       {sample(0, 1, 1, 0, 1, 1, 0, 0, 0), 7},
		"lines that are even": {sample(0, 100, 50, 50, 50, 50, 50), 500 / (student4 * student4)},
		// The five scores have a variance of 0.025, so their mean has 0.005, as 50 games do.
		"lines that differ": {sample(0, 100, 30, 40, 50, 60, 70), 50 / (student4 * student4)},
	} {
		if got := c.sample.Effective(); !(math.Abs(got-c.want) < 1e-3) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestOnlySharedLinesArePaired(t *testing.T) {
	a := sample(0, 100, 30, 40, 50, 60, 70)
	// The lines cancel, which leaves the variance of 500 games in place of 50.
	if got := PairedWidth(a, sample(0, 100, 30, 40, 50, 60, 70)); math.Abs(got-math.Sqrt(0.1)) > 1e-9 {
		t.Errorf("the same lines: %v", got)
	}
	if got := PairedWidth(a, sample(9, 100, 30, 40, 50, 60, 70)); got != 1 {
		t.Errorf("other lines: %v", got)
	}
}

func TestKeyIsTheStartAndTheOpening(t *testing.T) {
	key := func(position string, plies int) uint64 {
		g, err := rules.ParseGame(position, rules.Standard)
		if err != nil {
			t.Fatal(err)
		}
		return Key(&dataset.Game{Start: g.Start().SFEN(), Moves: g.Moves(), OpeningPlies: plies})
	}
	line := key("startpos moves 2g2f 8c8d", 1)
	if line != key("startpos moves 2g2f 3c3d", 1) || line == key("startpos moves 2g2f 8c8d", 2) || line == key("4K4/9/9/9/p8/9/7P1/9/9 b - 1 moves 2g2f", 1) {
		t.Error("a key must change with the start and the opening plies, and with nothing else")
	}
}
