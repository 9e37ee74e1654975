package problems

import (
	"context"

	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
)

// judge asks the solver about wins by checks, with a limit of nodes for each question.
type judge struct {
	ctx    context.Context
	solver *solver.Solver
	nodes  int64
}

// answer says whether a player wins by checks.
type answer int

const (
	unknown answer = iota
	wins
	fails
)

const (
	// anyLength is more plies than the solver follows.
	anyLength = solver.MaxPlies
	// quietPlies is the length to which a problem is proved to have no shorter win of any kind.
	quietPlies = 5
)

// limited returns the judge with a fraction of its nodes.
func (j judge) limited(divisor int64) judge { return judge{j.ctx, j.solver, j.nodes/divisor + 1} }

func (j judge) solve(g *rules.Game, winner rules.Color, plies int) solver.Result {
	return j.solver.SolveFor(j.ctx, g, winner, solver.Limits{ChecksOnly: true, AnyLength: true, Plies: plies, Nodes: j.nodes})
}

// within says whether a player wins by checks in at most so many plies.
func (j judge) within(g *rules.Game, winner rules.Color, plies int) answer {
	if plies <= 0 && g.Result() != rules.Win(winner) {
		return fails
	}
	switch j.solve(g, winner, plies).Outcome {
	case solver.Unknown:
		return unknown
	case solver.NoWin:
		return fails
	}
	return wins
}

// isOnlyMove reports whether every other check at a ply is proved not to win in time.
// At the last turn another may win, but no sooner.
func (j judge) isOnlyMove(s study, ply int) bool {
	g, left := s.at(ply), len(s.line)-ply-1
	if ply == s.lastTurn() {
		if left--; left < 0 {
			return true
		}
	}
	for _, m := range s.otherChecks(ply) {
		if j.within(after(g, m), s.start.Side(), left) != fails {
			return false
		}
	}
	return true
}

// uniqueFrom returns the first of the winner's turns from which each has an only move.
// It works backwards, since the short questions are the cheap ones.
func (j judge) uniqueFrom(s study) int {
	ply := s.lastTurn()
	for ply >= 0 && j.isOnlyMove(s, ply) {
		ply -= 2
	}
	return ply + 2
}

// isSound reports whether a study is proved to be a problem. No win by checks can then be
// shorter, since the winner has no other move and the defender can keep to the line.
func (j judge) isSound(s study) bool {
	return s.winsByChecks() && j.within(s.at(0), s.start.Side(), len(s.line)) == wins && j.uniqueFrom(s) == 0 && j.lacksQuietWin(s)
}

// lacksQuietWin reports whether no shorter win with a quiet move (one that gives no check) spoils
// a study. That is proved to quietPlies, whatever it costs. Longer wins get a brief search.
func (j judge) lacksQuietWin(s study) bool {
	outcome := func(plies int, nodes int64) solver.Outcome {
		return j.solver.SolveFor(j.ctx, s.at(0), s.start.Side(), solver.Limits{Plies: plies, AnyLength: true, Nodes: nodes}).Outcome
	}
	shorter := len(s.line) - 1
	return outcome(shorter, j.limited(10).nodes) != solver.Win && outcome(min(shorter, quietPlies), 0) == solver.NoWin
}

// defence returns a reply to a check after which there is no win in the plies left,
// and if it can, none at all. Where every reply loses, it returns the first.
func (j judge) defence(g *rules.Game, left int) (_ rules.Move, found bool) {
	replies, attacker := g.Position().LegalMoves(), g.Position().Side().Other()
	for _, m := range replies {
		if j.limited(100).within(after(g, m), attacker, anyLength) == fails {
			return m, true
		}
	}
	found = true
	for _, m := range replies {
		a := j.within(after(g, m), attacker, left-1)
		if a == fails {
			return m, true
		}
		found = found && a == wins
	}
	return replies[0], found
}

// describe makes a problem of a sound study in which Sente wins.
func (j judge) describe(s study) (*Problem, bool) {
	win := j.solve(s.at(0), rules.Sente, len(s.line))
	p := &Problem{
		Position: s.at(0).String(), Plies: len(s.line), Solution: replay.USIMoves(s.line),
		Turns: s.turns(), Grade: grade(s.turns(), win.Nodes), Nodes: win.Nodes, Themes: s.themes(),
	}
	for ply := 0; ply < len(s.line); ply += 2 {
		tries := []string{}
		for _, m := range s.otherChecks(ply) {
			try := m.String()
			if g := after(s.at(ply), m); g.Result() == rules.Ongoing {
				reply, found := j.defence(g, len(s.line)-ply-1)
				if !found {
					return nil, false
				}
				try += " " + reply.String()
			}
			tries = append(tries, try)
		}
		p.Tries = append(p.Tries, tries)
	}
	return p, win.Outcome == solver.Win
}
