package solver

import (
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// appendChecks appends the legal moves that give check. List is scratch space.
func appendChecks(checks []rules.Move, p *rules.Position, list *rules.MoveList) []rules.Move {
	us, king := p.Side(), p.King()

	// A piece checks from the squares that the opponent's like piece would attack from the King's.
	var from rules.Destinations
	for k := rules.Pawn; k <= rules.Gold; k++ {
		from[k] = rules.Attacks(rules.NewPiece(us.Other(), k), king, p.Occupied())
	}
	for k := rules.ProPawn; k <= rules.ProSilver; k++ {
		from[k] = from[rules.Gold]
	}
	beside := from[rules.Gold].Or(from[rules.Silver])
	from[rules.Horse], from[rules.Dragon] = from[rules.Bishop].Or(beside), from[rules.Rook].Or(beside)

	// Those squares do not tell for the King, or for a piece that may uncover a check.
	mustPlay := p.Blockers(us).Or(king.Bitboard())
	isQuiet := func(m rules.Move) bool {
		if !m.IsDrop() && mustPlay.Has(m.From()) {
			var next rules.Position
			p.Play(m, &next)
			return !next.InCheck()
		}
		kind := p.MovedPiece(m).Kind()
		if m.Promotes() {
			kind = kind.Promoted()
		}
		return !from[kind].Has(m.To())
	}

	if p.InCheck() {
		p.Generate(list)
	} else {
		p.GenerateCaptures(list)
		checks = append(checks, slices.DeleteFunc(list.Moves(), isQuiet)...)
		moves := &from
		if mustPlay.And(p.ByColor(us)).Any() {
			moves = rules.Anywhere()
		}
		p.GenerateQuiets(list, moves, &from)
	}
	return append(checks, slices.DeleteFunc(list.Moves(), isQuiet)...)
}

// moves returns the moves that the question allows in a position. They are valid until the next call.
func (s *Solver) moves(p *rules.Position) []rules.Move {
	if s.checksOnly && p.Side() == s.attacker {
		s.checks = appendChecks(s.checks[:0], p, &s.list)
		return s.checks
	}
	p.Generate(&s.list)
	return s.list.Moves()
}
