package problems

import (
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
)

const (
	// minTurns is the fewest different positions in which the solver of a problem must choose.
	minTurns = 2
	// A game is tried at so many of the winner's last checks, at least stride turns apart.
	attempts, stride = 4, 2
)

// compose returns the problem with the most turns that it can make from the end of a game, or nil.
func (j judge) compose(g *rules.Game) *Problem {
	var best study
	for _, p := range lastChecks(g) {
		if s, found := j.uniqueEnding(j.weaken(p), max(minTurns, best.turns()+1)); found {
			best = s
		}
	}
	if best.line == nil {
		return nil
	}
	if p, ok := j.describe(j.strip(best).canonical()); ok {
		return p
	}
	return nil
}

// lastChecks returns positions from the winner's last run of checks, the earliest first.
func lastChecks(g *rules.Game) (positions []rules.Position) {
	p := *g.Start()
	for _, m := range g.Moves() {
		before := p
		switch p.Play(m, &p); {
		case g.Result() != rules.Win(before.Side()):
		case !p.InCheck():
			positions = nil
		case !slices.ContainsFunc(positions, func(q rules.Position) bool { return q.Key() == before.Key() }):
			positions = append(positions, before)
		}
	}
	var spaced []rules.Position
	for i := 0; i < len(positions)-1; i += max(stride, len(positions)/attempts) {
		spaced = append(spaced, positions[i])
	}
	return spaced[:min(attempts, len(spaced))]
}

// weaken takes away the mover's pieces, one at a time, while a win by checks remains.
// It returns the shortest such win, or no line.
func (j judge) weaken(p rules.Position) study {
	quick := j.limited(20)
	hasWin := func(p rules.Position) bool { return quick.within(rules.NewGame(p), p.Side(), anyLength) == wins }
	if p, _ = without(&p); !hasWin(p) {
		return study{}
	}
	own := slices.DeleteFunc(piecesOf(&p), func(x placed) bool { return x.piece.Color() != p.Side() })
	p = removeWhile(p, own, hasWin)
	r := j.solver.SolveFor(j.ctx, rules.NewGame(p), p.Side(), solver.Limits{ChecksOnly: true, Nodes: j.nodes})
	return study{p, r.Line}
}

// removeWhile removes those of the pieces without which keeps still holds. It tries
// many at once, and then each half of them.
func removeWhile(p rules.Position, pieces []placed, keeps func(rules.Position) bool) rules.Position {
	if len(pieces) == 0 {
		return p
	}
	if rest, valid := without(&p, pieces...); valid && keeps(rest) {
		return rest
	}
	if half := len(pieces) / 2; half > 0 {
		return removeWhile(removeWhile(p, pieces[:half], keeps), pieces[half:], keeps)
	}
	return p
}

// uniqueEnding returns the longest end of a win that is a problem of at least so many turns.
func (j judge) uniqueEnding(s study, turns int) (study, bool) {
	if s.turns() < turns {
		return study{}, false
	}
	for ply := j.uniqueFrom(s); ply < len(s.line); ply += 2 {
		// The end stands alone, without the history that repetition and ko may have needed.
		start, _ := without(s.at(ply).Position())
		if end := (study{start, s.line[ply:]}); end.turns() >= turns && j.isSound(end) {
			return end, true
		}
	}
	return study{}, false
}

// strip removes every piece without which the problem has the same, unique solution.
func (j judge) strip(s study) study {
	for {
		rest := removeWhile(s.start, piecesOf(&s.start), func(p rules.Position) bool { return j.isSound(study{p, s.line}) })
		if rest.Key() == s.start.Key() {
			return s
		}
		s.start = rest
	}
}
