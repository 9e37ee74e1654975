package policy

import (
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/offset"
)

// sliderOf numbers the kinds that slide. A lance is 0.
var sliderOf = [16]int{rules.Bishop: 1, rules.Horse: 1, rules.Rook: 2, rules.Dragon: 2}

// Inputs fills in the inputs of a legal move. Where exactness would be slow, they
// ignore pins and the lines that the move opens or closes.
func (n *Node) Inputs(m rules.Move, in *MoveInputs) {
	p := n.position
	us, king, to, piece := p.Side(), p.King(), m.To(), p.MovedPiece(m)
	square := to.Bitboard()
	enemies := p.ByColor(us.Other()).Without(square)
	what, danger := int(piece.Kind())+16*flag(m.IsDrop()), n.theirs.level(square)
	*in = MoveInputs{}
	in[0] = uint16(offsetAt + what*folded + int(foldedOffset[us][offset.Between(to, king)]))
	in[1] = uint16(squareAt + what*folded + int(foldedSquare[us][to]))
	if taken := p.At(to); taken != rules.NoPiece {
		in[2] = uint16(takesAt + int(taken.Kind())*4 + min(danger, 1)*2 + flag(n.last != rules.NoMove && to == n.last.To()))
	}
	if what == int(rules.King) {
		n.kingInputs(to, enemies, in)
		return
	}

	// others holds what the mover's other pieces attack.
	others, occupied, check := n.ours.once, n.occupied, noCheck
	if from := m.From(); !m.IsDrop() {
		origin := from.Bitboard()
		others, occupied = others.Without(rules.Attacks(piece, from, occupied).Without(n.ours.twice)), occupied.Without(origin)
		discovers := overlap(n.discoverers, origin)
		check = discoveredCheck * discovers
		in[3] = uint16(originAt + what*folded + int(foldedOffset[us][offset.Between(from, king)]))
		in[4] = uint16(leavesAt + what*16 + n.theirs.level(origin)*4 + overlap(n.ours.once, origin)*2 + discovers)
		piece |= rules.Piece(flag(m.Promotes())) * rules.Piece(rules.NoKind.Promoted())
	}
	in[5] = uint16(safetyAt + what*16 + danger*4 + overlap(others, square)*2 + flag(m.Promotes()))

	attacks := rules.Attacks(piece, to, occupied)
	if rules.PseudoAttacks(piece, to).Has(king) {
		if attacks.Has(king) {
			check = max(check, distantCheck-overlap(n.ring, square))
		} else {
			shield := attacks.And(rules.Attacks(rules.NewPiece(us.Other(), piece.Kind()), king, occupied.Or(square))).And(occupied)
			in[6] = uint16(lineAt + sliderOf[piece.Kind()]*4 + flag(shield.Any()) + overlap(shield, enemies) + overlap(shield, n.loose))
		}
	}
	covered, abandoned := attacks.And(n.ring), n.ours.once.Without(others).Without(attacks).And(n.ring)
	in[7] = n.quietAttack
	if covered.Or(abandoned).Or(n.ring.And(square)).Any() || check != noCheck {
		gained, contested := covered.Without(n.ours.once).Count(), covered.And(n.theirs.once).Count()
		in[7] = uint16(attackAt + check*numZones + zoneOf(n.theirRing.Without(enemies).Without(others).Without(attacks), n.theirs.once))
		in[8] = uint16(coverAt + (min(gained, 3)*4+min(contested, 3))*3 + min(abandoned.Count(), 2))
	}
	targets := attacks.And(enemies)
	threat := overlap(attacks, n.threatened)
	if targets.Any() {
		threat += n.mostValuable(targets)*8 + overlap(targets, n.loose)*4 + flag(targets.And(n.byValue[0]).Count() > 1)*2
	}
	in[9] = uint16(threatAt + threat)
	if n.last != rules.NoMove {
		in[10] = uint16(replyAt + int(distance[offset.Between(to, n.last.To())])*2 + flag(attacks.Has(n.last.To())))
	}
}

// kingInputs describes the King's surroundings once it has moved. It borrows the
// rows of threatAt and leavesAt for what the King could take next, for either player.
func (n *Node) kingInputs(to rules.Square, enemies rules.Bitboard, in *MoveInputs) {
	p := n.position
	us, ring, army := p.Side(), neighbours(to), p.ByColor(p.Side())
	check, checker, attacked := kingStep, 0, 0
	if n.ours.once.Has(to) {
		first, more := p.Attackers(us, to, n.occupied).Pop()
		check, checker = kingCheck, doubleCheck
		if !more.Any() {
			checker, attacked = int(p.At(first).Kind()), flag(n.theirs.once.Has(first))
			in[8] = uint16(originAt + int(rules.King)*folded + int(foldedOffset[us][offset.Between(first, to)]))
		}
	}
	escapes := ring.Without(n.barriers[1]).Without(n.ours.once)
	in[3] = uint16(attackAt + check*numZones + zoneOf(escapes.Without(p.King().Bitboard()), n.theirs.once))
	in[4] = uint16(shelterAt + zoneOf(ring.Without(n.barriers[0]).Without(n.theirs.once), n.ours.once))
	in[5] = uint16(crowdAt + min(Vicinity(to).And(army).Count(), 5)*6 + min(Vicinity(to).And(enemies).Count(), 5))
	in[6] = uint16(checkerAt + checker*4 + attacked*2 + flag(to == n.stepBack))
	in[7] = uint16(threatAt + n.mostValuable(escapes.And(army))*8 + 7)
	in[9] = uint16(leavesAt + int(rules.King)*16 + n.mostValuable(ring.And(n.loose))*2 + flag(n.ours.once.Has(p.King())))
}
