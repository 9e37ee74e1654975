package solver

import (
	"flag"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

var startNodes = flag.Int64("start-nodes", 0, "nodes for each open question about the start position")

func TestForcedDrawsAgreeWithBruteForce(t *testing.T) {
	s, draws := newSolver(t, 1), 0
	s.orDraw = true
	for seed := range uint64(*seeds) {
		g := seededGame(seed)
		if !g.Position().Rules().Has(rules.MutualDraw) {
			continue
		}
		for player := range rules.Color(2) {
			brute := bruteForce{player, seed%2 == 0, *bruteMoves, true}
			plies, forced := brute.shortest(g)
			r := s.SolveFor(t.Context(), g, player, Limits{ChecksOnly: brute.checksOnly, Plies: max(1, plies), Nodes: patience})
			if plies > 0 && r.Outcome != Unknown && forced != (r.Outcome != NoWin) {
				t.Fatalf("%s (%s), for %s: %s, but brute force has %t in %d", g, g.Position().Rules(), player, r.Outcome, forced, plies)
			}
			if after(g, r.Line...).Result() == rules.Draw {
				draws++
			}
		}
	}
	if t.Log(draws, "forced draws"); draws == 0 {
		t.Error("no position has a forced draw")
	}
}

// TestTheStart proves what docs/solver.md says of checks from the start. With
// -start-nodes it also tries the open questions, and logs how far it gets.
func TestTheStart(t *testing.T) {
	s := newSolver(t, 16+int(min(*startNodes>>16, 1024)))
	ask := func(name string, g *rules.Game, player rules.Color, nodes int64) {
		if r := s.SolveFor(t.Context(), g, player, Limits{ChecksOnly: true, Nodes: 1_000_000}); r.Outcome != NoWin {
			t.Errorf("%s by checks: %s", name, r.Outcome)
		}
		if nodes == 0 {
			return
		}
		plies := 0
		for s.SolveFor(t.Context(), g, player, Limits{Plies: plies + 1, AnyLength: true, Nodes: nodes}).Outcome == NoWin {
			plies++
		}
		t.Logf("%s: not within %d plies; at any length: %s", name, plies, s.SolveFor(t.Context(), g, player, Limits{AnyLength: true, Nodes: nodes}).Outcome)
	}

	start := rules.NewGame(rules.Start(rules.Standard))
	for _, m := range start.Position().LegalMoves() {
		ask("Gote wins after "+m.String(), after(start, m), rules.Gote, *startNodes/10)
	}
	s.orDraw = true
	for player := range rules.Color(2) {
		ask(player.String()+" draws or wins under mutual-draw", rules.NewGame(rules.Start(rules.MutualDraw)), player, *startNodes)
	}
}
