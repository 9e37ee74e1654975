package theory

import (
	"math"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

func TestOnlyWhatHoldsIsProved(t *testing.T) {
	var prover Prover
	for _, c := range []struct {
		before, move string
		value        int
		want         Proof
	}{
		{"8K/9/7G1/9/9/9/9/9/9 b Gp 1", "G*1b", Won, Proof{true, 1}},
		{"8K/9/7G1/9/9/9/9/9/9 b Gp 1", "G*1b", -Won, Proof{}},
		{"8K/9/7G1/9/9/9/9/9/9 b Gp 1", "G*1b", 100, Proof{}},
		{"8K/9/7G1/9/9/9/9/9/9 w Gp 1", "P*9e", -Won, Proof{false, 2}},
	} {
		game, err := rules.ParseGame(c.before, rules.Standard)
		if err != nil {
			t.Fatal(err)
		}
		m, _ := rules.ParseMove(c.move)
		var got Proof
		if p := prover.Prove(t.Context(), game, []rules.Move{m}, c.value); p != nil {
			got = *p
		}
		if got != c.want {
			t.Errorf("%s in %s, valued %d: got %+v, want %+v", c.move, c.before, c.value, got, c.want)
		}
	}
}

func TestATrapThatAllowsAMateIsProved(t *testing.T) {
	o := quick(t, 1)
	o.Start = "8K/9/7G1/9/9/9/9/9/9 w G2r2b4s 1"
	theory := grown(t, o)
	theory.graph.nodes[root].shallow = must(rules.ParseMove("S*9e"))
	if traps := theory.Traps(1); len(traps) != 1 || traps[0].Proof == nil || *traps[0].Proof != (Proof{false, 2}) {
		t.Errorf("got %+v", traps)
	}
}

func TestTheFallRateCountsTheSearchesThatPlayTheMove(t *testing.T) {
	g := game("8K/9/7G1/9/9/9/9/9/9 b Gp 1")
	var sum float64
	for _, m := range g.Position().LegalMoves() {
		rate := must(Trap{Game: g, Move: m}.FallRate(t.Context(), engine.Options{Weights: quick(t, 0).Weights}))
		if sum += rate; rate > 0 && after(t, g, m).Result() == rules.Ongoing {
			t.Errorf("%v does not mate, and has the rate %v", m, rate)
		}
	}
	if math.Abs(sum-1) > 1e-9 {
		t.Errorf("the rates add up to %v", sum)
	}
}
