package engine

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

// matingKinds is indexed by the attacker, the defender's escape squares, and a
// square next to the King. It has a bit for each kind of piece that would check
// from that square and cover every other escape. matingSquares lists, for each
// set of escapes, the squares that have such a kind.
var matingKinds, matingSquares = func() (kinds [2][512][9]uint16, squares [512]rules.Ring) {
	centre := rules.Start(rules.Standard)
	for piece := range rules.Piece(rules.NumPieces) {
		for bit := range 9 {
			reach := rules.PseudoAttacks(piece, centre.RingSquare(bit))
			if !reach.Has(centre.King()) {
				continue
			}
			covered := centre.RingOf(reach) | 1<<bit
			for escapes := range rules.Ring(512) {
				if escapes&^covered == 0 {
					kinds[piece.Color()][escapes][bit] |= 1 << piece.Kind()
					squares[escapes] |= 1 << bit
				}
			}
		}
	}
	return kinds, squares
}()

// mateInOne returns a mate by a piece next to the King or by a knight's drop, or
// NoMove. The position must not be in check, and control is the mover's. It misses
// other mates, but a move that it returns is one: each candidate is played, on
// scratch, to be sure.
func mateInOne(p, scratch *rules.Position, maps *rules.AttackMaps, control rules.Ring) rules.Move {
	us := p.Side()
	escapes := p.KingRing() &^ control &^ p.RingOf(p.ByColor(us.Other()))
	// The King would take a checker that nothing guards, and a pawn drop may not mate, unless the rules are changed.
	guarded, undroppable := control, uint16(1<<rules.Pawn)
	changed := p.Rules().Has(rules.KingLimits | rules.PawnMate)
	if changed {
		escapes &^= p.RingOf(p.KingBarriers(us.Other()))
		guarded, undroppable = p.KingRing(), 0
	}
	mates := func(m rules.Move) bool {
		if !p.IsLegal(m) {
			return false
		}
		p.Play(m, scratch)
		return !scratch.HasMoves()
	}

	for squares := guarded & matingSquares[escapes%512] &^ p.RingOf(p.ByColor(us)); squares != 0; squares &= squares - 1 {
		bit := bits.TrailingZeros16(uint16(squares))
		to, kinds := p.RingSquare(bit), matingKinds[us][escapes%512][bit]
		held := kinds & p.Hand(us).Kinds() &^ undroppable
		if held != 0 && (p.At(to) != rules.NoPiece || maps[us.Other()].Once.Has(to) && !p.Rules().Has(rules.KingOnly) && !p.Blockers(us).Any()) {
			held = 0 // the square is taken, or a defender that is not pinned would take the drop
		}
		for ; held != 0; held &= held - 1 {
			if m := rules.NewDrop(rules.Kind(bits.TrailingZeros16(held)), to); mates(m) {
				return m
			}
		}
		movers := p.Attackers(us, to, p.Occupied())
		if !changed && !maps[us].Twice.Has(to) {
			movers = movers.And(maps[us].Once) // only a line through the mover could guard it
		}
		for movers.Any() {
			var from rules.Square
			from, movers = movers.Pop()
			kind := p.At(from).Kind()
			if m := rules.NewMove(from, to, true); kind < rules.Gold && kinds>>kind.Promoted()&1 != 0 && mates(m) {
				return m
			}
			if m := rules.NewMove(from, to, false); kinds>>kind&1 != 0 && mates(m) {
				return m
			}
		}
	}

	if escapes == 0 && p.Hand(us).Count(rules.Knight) > 0 {
		for squares := rules.PseudoAttacks(rules.NewPiece(us.Other(), rules.Knight), p.King()); squares.Any(); {
			var to rules.Square
			if to, squares = squares.Pop(); mates(rules.NewDrop(rules.Knight, to)) {
				return rules.NewDrop(rules.Knight, to)
			}
		}
	}
	return rules.NoMove
}
