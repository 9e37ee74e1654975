package engine

import (
	"math/bits"
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/policy"
)

// likelyDrops returns the squares on which each kind is worth the policy's time. Near
// the horizon, a drop must be near the King, or attack it, a bishop or a rook.
func (s *searcher) likelyDrops(n *node) (drops rules.Destinations) {
	k, p := &n.picker, &n.position
	near, targets := policy.Vicinity(p.King()), p.ByColor(p.Side().Other()).And(p.ByType(rules.Bishop).Or(p.ByType(rules.Rook)))
	switch {
	case k.checksOnly:
		near, targets = rules.Bitboard{}, rules.Bitboard{}
	case k.depth >= s.params[farDropDepth] || sparse(p):
		near, targets = rules.AllSquares(), rules.Bitboard{}
	}
	targets = targets.Or(p.King().Bitboard())
	for held := p.Hand(p.Side()).Kinds(); held != 0; held &= held - 1 {
		kind, squares := rules.Kind(bits.TrailingZeros16(held)), near
		for target := range targets.All() {
			squares = squares.Or(rules.Attacks(rules.NewPiece(p.Side().Other(), kind), target, p.Occupied()))
		}
		drops[kind&15] = squares
	}
	return drops
}

// likelyQuiets generates the likely drops, and the other quiet moves that are wanted.
func (s *searcher) likelyQuiets(n *node) []rules.Move {
	p, moves, drops := &n.position, rules.Anywhere(), s.likelyDrops(n)
	if n.picker.checksOnly {
		var checks rules.Destinations
		for kind := rules.Pawn; kind <= rules.Dragon; kind++ {
			checks[kind] = rules.PseudoAttacks(rules.NewPiece(p.Side().Other(), kind), p.King())
		}
		moves = &checks
	}
	p.GenerateQuiets(&s.list, moves, &drops)
	return s.list.Moves()
}

// unlikelyDrops generates what likelyQuiets left out at a node that wants more than checks.
func (s *searcher) unlikelyDrops(n *node) []rules.Move {
	drops := s.likelyDrops(n)
	for kind, likely := range drops {
		drops[kind] = rules.AllSquares().Without(likely)
	}
	n.position.GenerateQuiets(&s.list, &rules.Destinations{}, &drops)
	return slices.DeleteFunc(s.list.Moves(), func(m rules.Move) bool { return !m.IsDrop() }) // a free King's moves
}

// safeDropChecks appends the drops that check from a neighbour of the King that only the mover controls.
func safeDropChecks(n *node, moves []rules.Move) []rules.Move {
	p := &n.position
	held, squares := p.Hand(p.Side()).Kinds(), n.control&^p.RingOf(p.Occupied())
	if held == 0 || squares == 0 {
		return moves
	}
	for squares &^= p.RingOf(n.attacks()[p.Side().Other()].Once); squares != 0; squares &= squares - 1 {
		to := p.RingSquare(bits.TrailingZeros16(uint16(squares)))
		for kinds := held & uint16(offsets[fromKing(p, to)].checkers>>rules.NewPiece(p.Side(), rules.NoKind)); kinds != 0; kinds &= kinds - 1 {
			if m := rules.NewDrop(rules.Kind(bits.TrailingZeros16(kinds)), to); p.IsLegal(m) {
				moves = append(moves, m)
			}
		}
	}
	return moves
}
