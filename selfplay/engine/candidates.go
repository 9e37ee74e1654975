package engine

import (
	"math/bits"
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/policy"
)

// likelyDrops returns the squares on which each kind is worth the policy's time. Near
// the horizon, a drop must be near the King, or attack it, a bishop or a rook.
func (s *searcher) likelyDrops(n *node) (drops [rules.Gold + 1]rules.Bitboard) {
	k, p := &n.picker, &n.position
	near, targets := policy.Vicinity(p.King()), p.ByColor(p.Side().Other()).And(p.ByType(rules.Bishop).Or(p.ByType(rules.Rook)))
	switch {
	case k.checksOnly:
		near, targets = rules.Bitboard{}, rules.Bitboard{}
	case k.depth >= s.params[farDropDepth] || sparse(p):
		near, targets = rules.AllSquares(), rules.Bitboard{}
	}
	targets = targets.Or(p.King().Bitboard())
	for held := heldKinds(p.Hand(p.Side())); held != 0; held &= held - 1 {
		kind, squares := rules.Kind(bits.TrailingZeros16(held)), near
		for target := range targets.All() {
			squares = squares.Or(rules.Attacks(rules.NewPiece(p.Side().Other(), kind), target, p.Occupied()))
		}
		drops[kind&7] = squares
	}
	return drops
}

// likelyQuiets generates the likely drops, and the other quiet moves that are wanted.
func (s *searcher) likelyQuiets(n *node) []rules.Move {
	p, drops := &n.position, s.likelyDrops(n)
	var squares rules.Bitboard
	for _, b := range &drops {
		squares = squares.Or(b)
	}
	p.GenerateQuiets(&s.list, squares)
	moves, count := s.list.Moves(), 0
	for _, m := range moves {
		wanted := !n.picker.checksOnly
		if m.IsDrop() {
			wanted = drops[m.Dropped()&7].Has(m.To())
		} else if !wanted {
			wanted = looksLikeCheck(p, m)
		}
		if moves[count] = m; wanted {
			count++
		}
	}
	return moves[:count]
}

// unlikelyDrops generates what likelyQuiets left out at a node that wants more than checks.
func (s *searcher) unlikelyDrops(n *node) []rules.Move {
	drops := s.likelyDrops(n)
	n.position.GenerateQuiets(&s.list, rules.AllSquares())
	return slices.DeleteFunc(s.list.Moves(), func(m rules.Move) bool { return !m.IsDrop() || drops[m.Dropped()&7].Has(m.To()) })
}

// safeDropChecks appends the drops that check from a neighbour of the King that only the mover controls.
func safeDropChecks(n *node, moves []rules.Move) []rules.Move {
	p := &n.position
	held, squares := heldKinds(p.Hand(p.Side())), n.control&^p.RingOf(p.Occupied())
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
