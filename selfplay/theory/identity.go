package theory

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

// A run is a series of positions that are all in check, joined by moves that
// neither take nor drop. A mutual perpetual check lies within one, and so does
// any ko ban that matters. A node of the graph is a position with the run that
// it ends, and most runs are that position alone.
//
// Two changes of the rules widen a run. Under first-checker it matters who began
// the checks, whatever was taken or dropped since. Under free-king a ko ban
// matters out of check too.

// continuesRun reports whether next, which m reaches from p, is in p's run.
func continuesRun(p *rules.Position, m rules.Move, next *rules.Position) bool {
	if p.Rules().Has(rules.FreeKing) && next.Ban() != rules.NoSquare {
		return true
	}
	return p.InCheck() && next.InCheck() && (p.Rules().Has(rules.FirstChecker) || !m.IsDrop() && !p.IsCapture(m))
}

// keyAfter returns the key of the node that m reaches from the node (p, key).
func keyAfter(p *rules.Position, key uint64, m rules.Move) uint64 {
	if p.InCheck() || p.Rules().Has(rules.FreeKing) {
		var next rules.Position
		if p.Play(m, &next); continuesRun(p, m, &next) {
			return bits.RotateLeft64(key*0x9E3779B97F4A7C15, 29) ^ next.Key()
		}
	}
	return p.KeyAfter(m)
}

// lastRun plays legal moves from start. It returns the run that they end in, as
// a game, and the key of its node.
func lastRun(start rules.Position, moves []rules.Move) (*rules.Game, uint64) {
	p, first, from, key := start, start, 0, start.Key()
	for i, m := range moves {
		var next rules.Position
		p.Play(m, &next)
		if !continuesRun(&p, m, &next) {
			first, from = next, i+1
		}
		key, p = keyAfter(&p, key, m), next
	}
	run := rules.NewGame(first)
	for _, m := range moves[from:] {
		_ = run.Play(m) // it fails only after a fourth occurrence, which the run's result shows
	}
	return run, key
}

// recurs reports whether m leads to a position that the game has had.
func recurs(g *rules.Game, m rules.Move) bool {
	next := g.Position().KeyAfter(m)
	for ply := range g.Plies() {
		if key, _ := g.History(ply); key == next {
			return true
		}
	}
	return false
}
