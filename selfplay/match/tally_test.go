package match

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// quirkyLines plays equal players on lines that each favour one of them, until the test is settled.
func quirkyLines(rng *rand.Rand, lines, pairs int, test *SPRT) *tally {
	chances := make([]float64, lines)
	for i := range chances {
		chances[i] = 1 / (1 + math.Exp(0.8*rng.NormFloat64()))
	}
	t := newTally(test, false)
	for pair := 0; pair < pairs && !t.decided(); pair++ {
		p := Pair{Line: uint64(pair % lines)}
		for range 2 {
			if rng.Float64() < chances[p.Line] {
				p.HalfPoints += 2
			}
		}
		t.addPair(p)
	}
	return t
}

func TestIntervalsCoverWhenPairsShareLines(t *testing.T) {
	const matches = 1000
	rng := rand.New(rand.NewPCG(1, 2))
	coversZero := func(s Stats) bool { return s.Elo.Low <= 0 && 0 <= s.Elo.High }
	for _, lines := range []int{8, 40} {
		var byLine, byPair int
		for range matches {
			tally := quirkyLines(rng, lines, 400, nil)
			if coversZero(must(tally.stats())) {
				byLine++
			}
			if coversZero(must(stats.Summarize(tally.pairs, nil, 1))) {
				byPair++
			}
		}
		t.Logf("%d lines: %d of %d intervals cover, and %d with the pair as the unit", lines, byLine, matches, byPair)
		if byLine < 930 || byLine > 980 || byPair > 850 {
			t.Errorf("%d lines: %d intervals cover, and %d with the pair as the unit", lines, byLine, byPair)
		}
	}
}

func TestSPRTIsNotSettledByAFewLinesQuirks(t *testing.T) {
	rng, accepted := rand.New(rand.NewPCG(3, 4)), 0
	for range 40 {
		tally := quirkyLines(rng, 8, 150, &SPRT{NElo1: 60})
		s := must(tally.stats())
		if (s.Verdict != Inconclusive) != tally.decided() {
			t.Fatalf("the verdict is %s, and decided is %v", s.Verdict, tally.decided())
		}
		if s.Verdict == Accepted {
			accepted++
		}
	}
	if accepted > 2 {
		t.Errorf("%d of 40 tests accepted a level player", accepted)
	}
}

func TestPairsOnATheoryAreCountedByLine(t *testing.T) {
	o := uneven(t, 1)
	small, _, err := theory.Grow(t.Context(), theory.Options{Out: o.Out + "-theory", Weights: o.A.Weights, Nodes: 100, Positions: 1})
	if err != nil {
		t.Fatal(err)
	}
	o.Opening, o.A.Limits.Nodes = selfplay.Opening{Policy: small.Name(), Margin: 1}, 10
	lines := len(small.Lines(1))
	o.Pairs = 2 * lines
	r := must(Run(t.Context(), o))
	if r.Games != 4*lines || r.Lines != lines || r.EffectivePairs < float64(lines) || !strings.Contains(strings.Join(r.Notes, " "), "opening line") {
		t.Errorf("%d lines gave %+v", lines, r)
	}
}

func TestVariedLimitsRepeatTheStartWithOtherGames(t *testing.T) {
	o := uneven(t, 8)
	o.B, o.Vary, o.Opening = o.A, true, selfplay.Opening{Plies: selfplay.None}
	r, distinct := must(Run(t.Context(), o)), map[string]bool{}
	for _, g := range storedGames(t, o.Out) {
		if distinct[fmt.Sprint(g.Moves)] = true; g.OpeningPlies != 0 {
			t.Errorf("game %d has %d opening plies", g.Index, g.OpeningPlies)
		}
	}
	if r.Games != 16 || r.Lines != 0 || len(distinct) < 12 {
		t.Errorf("%d distinct games gave %+v", len(distinct), r)
	}
}
