package eval

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func TestEscapesAreTheKingsLegalMoves(t *testing.T) {
	limited := 0
	eachPosition(48, func(p *rules.Position) {
		if !p.InCheck() && !p.Rules().Has(rules.FreeKing) || p.Ban() != rules.NoSquare {
			return
		}
		var z kingZone
		z.load(p, p.AttackMaps())
		var want rules.Bitboard
		for _, m := range p.LegalMoves() {
			if m.From() == p.King() {
				want = want.Or(m.To().Bitboard())
			}
		}
		if got := z.escapes(p.Side()); got != p.RingOf(want) {
			t.Fatalf("%s under %s: escapes %09b, want %09b", p.SFEN(), p.Rules(), got, p.RingOf(want))
		}
		if z.barriers != z.army {
			limited++
		}
	})
	if limited < 50 {
		t.Errorf("the rules limited the King in only %d positions", limited)
	}
}

func TestPositionsWithExtraPiecesAreEvaluatedExactly(t *testing.T) {
	highest := func() float32 { return NetMaxWeight }
	seen := map[bool]int{}
	for _, w := range []*Weights{randomLinear(t), randomWithAttacks(t), networkOf(t, NetMinWidth, true, highest), networkOf(t, NetMinWidth, false, highest)} {
		e, f, random := NewEvaluator(w), w.Network(), rand.New(rand.NewPCG(1, 1))
		for _, sfen := range []string{
			"9/1sssssss1/1ggggggg1/1ppn1npp1/1sssKSSS1/1PPN1NPP1/1GGGGGGG1/1SSSSSSS1/9 b - 1",
			"9/1sssssss1/1ggggggg1/1pp3pp1/1sssKSSS1/1PP3PP1/1GGGGGGG1/1SSSSSSS1/9 b - 1",
			"9/p8/9/9/4K4/9/9/8P/9 b 20P6G6R6b6n 1",
		} {
			p, err := rules.ParseSFEN(sfen, rules.Standard)
			if err != nil {
				t.Fatal(err)
			}
			for ply := 0; ply < 30 && p.HasMoves(); ply++ {
				seen[crowded(&p)]++
				got, flip := e.Evaluate(&p), p.Flip()
				if got != w.Evaluate(&p) || got != w.Evaluate(&flip) || w.network != nil && math.Abs(float64(got)-floatValue(&f, &p)) > 1.1 {
					t.Fatalf("%s, %s: incremental %d, fresh %d, flipped %d", w.Model(), p.SFEN(), got, w.Evaluate(&p), w.Evaluate(&flip))
				}
				moves := p.LegalMoves()
				p.Play(moves[random.IntN(len(moves))], &p)
			}
		}
	}
	if seen[true] == 0 || seen[false] == 0 {
		t.Errorf("crowded positions and others: %v", seen)
	}
}
