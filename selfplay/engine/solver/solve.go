package solver

import (
	"context"
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// Solve looks for a win of either player in a game's current position. It returns
// what it has proved when a limit is reached or ctx ends.
func (s *Solver) Solve(ctx context.Context, g *rules.Game, limits Limits) Result {
	us := g.Position().Side()
	return s.solve(ctx, g, limits, us, us.Other())
}

// SolveFor is Solve for one player's win alone. NoWin then says that this player has none.
func (s *Solver) SolveFor(ctx context.Context, g *rules.Game, winner rules.Color, limits Limits) Result {
	return s.solve(ctx, g, limits, winner)
}

// firstTurn is the nodes that each question gets in the first round. Each round doubles them.
const firstTurn = 4096

func (s *Solver) solve(ctx context.Context, g *rules.Game, limits Limits, players ...rules.Color) Result {
	if g.Result() != rules.Ongoing {
		for _, c := range players {
			if g.Result() == rules.Win(c) {
				return Result{Outcome: outcomeOfWin(g, c), Shortest: true, game: g.Clone(), winner: c, checksOnly: limits.ChecksOnly}
			}
		}
		return Result{Outcome: NoWin}
	}
	s.begin(ctx, g, limits)

	// The questions take turns. Wins by checks come first, since they are far easier to find.
	var questions []question
	for _, checksOnly := range slices.Compact([]bool{true, limits.ChecksOnly}) {
		for _, c := range players {
			questions = append(questions, question{c, checksOnly})
		}
	}
	result := Result{Outcome: Unknown}
	for turn := int64(firstTurn); len(questions) > 0 && !s.exhausted(); turn = min(2*turn, s.limits.Nodes) {
		for _, q := range slices.Clone(questions) {
			if s.allow(turn); len(questions) == 1 {
				s.allow(s.limits.Nodes)
			}
			s.ask(q)
			v := s.prove(0, s.limits.Plies)
			if v.proved() {
				watched := len(s.watched)
				if win, ok := s.finish(int(v.plies)); ok {
					win.Nodes = s.nodes
					return win
				} else if len(s.watched) > watched {
					continue
				}
			}
			if v.disproved() && v.assumes == nothing && q == (question{players[0], limits.ChecksOnly}) {
				result.Outcome = NoWin
			}
			if v.solved() {
				questions = slices.DeleteFunc(questions, func(other question) bool { return other == q })
			}
		}
	}
	result.Nodes = s.nodes
	return result
}

func outcomeOfWin(g *rules.Game, winner rules.Color) Outcome {
	if winner == g.Position().Side() {
		return Win
	}
	return Loss
}

// finish turns the search's proof of a win in so many plies into a result, and
// shortens it as far as the limits allow. It fails as buildTree does.
func (s *Solver) finish(plies int) (Result, bool) {
	// A first proof is often long, and its tree huge, so a little shortening pays at once.
	if !s.limits.AnyLength {
		s.allow(min(s.nodes+firstTurn, (s.limits.Nodes-s.nodes)/4))
		plies, _ = s.shorten(plies)
	}
	best, ok := s.checkedTree(plies)
	if !ok {
		return Result{}, false
	}

	shortest := false
	for turn := s.nodes; !s.limits.AnyLength && !shortest && !s.exhausted(); turn = min(2*turn, s.limits.Nodes) {
		s.allow(min(turn, (s.limits.Nodes-s.nodes)/4*3+1)) // the rest is for the tree
		if plies, shortest = s.shorten(best.plies); plies < best.plies {
			watched := len(s.watched)
			if t, ok := s.checkedTree(plies); ok {
				best = t
			} else if shortest = false; len(s.watched) == watched {
				break
			}
		}
		if shortest && s.checksOnly && !s.limits.ChecksOnly {
			s.ask(question{s.attacker, false})
			shortest = false
		}
	}
	s.allow(s.limits.Nodes)
	return Result{
		Outcome: outcomeOfWin(s.game, s.attacker), Line: s.mainLine(0, best, shortest), Shortest: shortest || best.plies == 1,
		game: s.game.Clone(), winner: s.attacker, checksOnly: s.limits.ChecksOnly, tree: best,
	}, true
}

// shorten looks for ever shorter wins, and returns the length of the last.
func (s *Solver) shorten(plies int) (_ int, shortest bool) {
	for plies > 1 {
		v := s.prove(0, plies-1)
		if !v.proved() {
			return plies, v.disproved()
		}
		plies = int(v.plies)
	}
	return plies, true
}

// checkedTree is buildTree with all the nodes that are left. If it finds a position
// to watch, it empties the table, whose proofs did not count that position.
func (s *Solver) checkedTree(plies int) (*tree, bool) {
	s.allow(s.limits.Nodes)
	watched := len(s.watched)
	t, ok := s.buildTree(plies)
	if len(s.watched) > watched {
		s.table.forget()
	}
	return t, ok
}
