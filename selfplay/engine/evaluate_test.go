package engine

import (
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

// A position and its null move have keys that differ in one bit.
func TestCachedEvaluationsAreExact(t *testing.T) {
	w, s, checked := weights(t, "best"), newEngine(t, "best").searcher, 0
	for seed := range uint64(4) {
		playGame(t, newEngine(t, "material"), 24*seed, Limits{Nodes: 50}, func(g *rules.Game, _ Result) {
			if g.Position().InCheck() {
				return
			}
			n := &s.stack[0]
			n.position, n.mapped = *g.Position(), false
			for range 4 {
				p := &n.position
				if s.evaluate(0) == rules.NoMove {
					if checked++; n.static != w.Evaluate(p) || n.control != p.RingAttacks(p.Side()) {
						t.Fatalf("%s: %d with control %b, want %d and %b", p.SFEN(), n.static, n.control, w.Evaluate(p), p.RingAttacks(p.Side()))
					}
				}
				p.Pass(p)
			}
		})
	}
	if checked < 100 {
		t.Errorf("only %d evaluations to check", checked)
	}
}

func TestCorrectionsLearnFromQuietResultsAlone(t *testing.T) {
	g := game(t, 0, "K8/4g4/4p4/9/2b5p/2P5P/9/4R4/9 b - 1")
	quiet, capture := moves(t, "5h5g")[0], moves(t, "7f7e")[0]
	for _, c := range []struct {
		name       string
		gain, want int
		move       rules.Move
	}{
		{"a quiet move gains", 900, 1, quiet},
		{"every move loses ground", -900, -1, rules.NoMove},
		{"a capture gains", 900, 0, capture},
		{"an upper bound above the evaluation", 900, 0, rules.NoMove},
		{"a lower bound below it", -900, 0, quiet},
	} {
		s := newEngine(t, "material").searcher
		s.setRoot(g)
		n := &s.stack[0]
		s.evaluate(0)
		before := n.static
		s.corrections.update(n, 4, before+c.gain, c.move)
		if s.evaluate(0); max(-1, min(n.static-before, 1)) != c.want {
			t.Errorf("%s: the evaluation went from %d to %d", c.name, before, n.static)
		}
	}
}
