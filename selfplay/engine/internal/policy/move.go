package policy

import (
	"github.com/onekingshogi/oneking/rules"
)

// origin holds what the moves of one piece share, or the drops of one kind. A list has them side by side.
type origin struct {
	from  rules.Square // as a Move gives it
	piece rules.Piece
	check int // discoveredCheck or noCheck
	// others holds what the mover's other pieces attack, and occupied where the pieces but this one stand.
	others, occupied rules.Bitboard
	// alone holds the King's neighbours that no other piece of the mover's attacks.
	alone rules.Ring
	// inputs holds those of the origin, and where the piece's rows begin for those of the destination.
	inputs MoveInputs
}

// noOrigin is that of no move.
const noOrigin = 255

func (n *Node) loadOrigin(m rules.Move) {
	o, from, piece := &n.origin, m.From(), n.position.MovedPiece(m)
	what := int(piece.Kind()) + 16*flag(m.IsDrop())
	o.from, o.piece, o.inputs = from, piece, MoveInputs{}
	o.inputs[0], o.inputs[1], o.inputs[5] = uint16(offsetAt+what*folded), uint16(squareAt+what*folded), uint16(safetyAt+what*16)
	if m.IsDrop() || what == int(rules.King) {
		o.others, o.occupied, o.check, o.alone = n.ours.once, n.occupied, noCheck, 0
		return
	}
	square := from.Bitboard()
	discovers := n.discoverers.Meets(square)
	o.occupied, o.check = n.occupied.Without(square), discoveredCheck*discovers
	o.inputs[3] = uint16(originAt + what*folded + int(n.fromKing[from].offset))
	o.inputs[4] = uint16(leavesAt + what*16 + n.theirs.level(square)*4 + n.ours.once.Meets(square)*2 + discovers)
	alone := rules.Attacks(piece, from, n.occupied).Without(n.ours.twice)
	o.others, o.alone = n.ours.once.Without(alone), n.position.RingOf(alone)
}

// Inputs fills in the inputs of a legal move. Where exactness would be slow, they
// ignore pins and the lines that the move opens or closes.
func (n *Node) Inputs(m rules.Move, in *MoveInputs) {
	if m.From() != n.origin.from {
		n.loadOrigin(m)
	}
	o, to := &n.origin, m.To()
	seen := &n.fromKing[to]
	*in = o.inputs
	in[0] = o.inputs[0] + uint16(seen.offset)
	in[1] = o.inputs[1] + uint16(seen.square)
	square := to.Bitboard()
	if taken := n.position.At(to); taken != rules.NoPiece {
		in[2] = uint16(takesAt + int(taken.Kind())*4 + n.theirs.once.Meets(square)*2 + n.lastSquare.Meets(square))
	}
	if o.piece.Kind() == rules.King {
		n.kingInputs(to, in)
		return
	}
	piece, safety := o.piece, o.inputs[5]+uint16(n.theirs.level(square)*4+o.others.Meets(square)*2)
	if m.Promotes() {
		piece, safety = piece|rules.Piece(rules.NoKind.Promoted()), safety+1
	}
	in[5] = safety
	if piece.Slides() {
		n.attackInputs(n.slide(piece, to, in), to, seen.ring, in)
	} else {
		n.attackInputs(rules.PseudoAttacks(piece, to), to, seen.ring, in)
	}
}

// sliderOf numbers the kinds that slide. A lance is 0.
var sliderOf = [16]int{rules.Bishop: 1, rules.Horse: 1, rules.Rook: 2, rules.Dragon: 2}

// slide returns what a sliding piece attacks once it has moved, and describes what shields the King from it.
func (n *Node) slide(piece rules.Piece, to rules.Square, in *MoveInputs) rules.Bitboard {
	occupied := n.origin.occupied
	attacks := rules.Attacks(piece, to, occupied)
	if rules.PseudoAttacks(piece, to).Without(attacks).And(n.king).Any() {
		back := rules.Attacks(rules.NewPiece(piece.Color().Other(), piece.Kind()), n.position.King(), occupied.Or(to.Bitboard()))
		shield := attacks.And(back).And(occupied)
		in[6] = uint16(lineAt + sliderOf[piece.Kind()]*4 + shield.Meets(shield) + shield.Meets(n.enemies) + shield.Meets(n.loose))
	}
	return attacks
}

// attackInputs describes what a piece attacks from the square that it has moved to.
// Beside is that square, if it is the King's neighbour.
func (n *Node) attackInputs(attacks rules.Bitboard, to rules.Square, beside rules.Ring, in *MoveInputs) {
	if n.fromLast != nil {
		in[10] = uint16(replyAt + int(n.fromLast[to].distance)*2 + attacks.Meets(n.lastSquare))
	}
	o, covered := &n.origin, n.position.RingOf(attacks)
	if check := max(o.check, attacks.Meets(n.king)*(distantCheck-flag(beside != 0))); int(covered|o.alone|beside)|check == 0 {
		in[7] = n.quietAttack
	} else {
		escapes := (n.theirRing | n.enemyRing&beside) &^ (n.ours.ring&^o.alone | covered)
		in[7] = uint16(attackAt + check*numZones + ringZone(escapes, n.theirs.ring))
		gained, contested := upTo[3][covered&^n.ours.ring%512], upTo[3][covered&n.theirs.ring%512]
		in[8] = coverAt + uint16((gained*4+contested)*3+upTo[2][o.alone&^covered%512])
	}
	threat := threatAt + attacks.Meets(n.threatened)
	if targets := attacks.And(n.enemies); targets.Any() {
		threat += targets.Meets(n.loose)*4 + flag(targets.And(n.byValue[0]).Several())*2
		threat += n.mostValuable(targets) * 8
	}
	in[9] = uint16(threat)
}

// kingInputs describes the King's surroundings once it has moved. It borrows the
// rows of threatAt and leavesAt for what the King could take next, for either player.
func (n *Node) kingInputs(to rules.Square, in *MoveInputs) {
	p := n.position
	check, checker := kingStep, 0
	if n.ours.once.Has(to) {
		attackers := p.Attackers(p.Side(), to, n.occupied)
		check, checker = kingCheck, doubleCheck*4
		if !attackers.Several() {
			first, _ := attackers.Pop()
			checker = int(p.At(first).Kind())*4 + n.theirs.once.Meets(attackers)*2
			in[8] = uint16(originAt + int(rules.King)*folded + int(sights[p.Side()][to][first].offset))
		}
	}
	in[6] = uint16(checkerAt + checker + flag(to == n.stepBack))
	near, army := Vicinity(to), p.ByColor(p.Side())
	in[5] = uint16(crowdAt + min(near.And(army).CountNear(), 5)*6 + min(near.And(n.enemies).Without(to.Bitboard()).CountNear(), 5))
	ring := neighbours(to)
	in[4] = uint16(shelterAt + zoneOf(ring.Without(n.barriers[0].Or(n.theirs.once)), n.ours.once))
	escapes := ring.Without(n.barriers[1].Or(n.ours.once))
	in[3] = uint16(attackAt + check*numZones + zoneOf(escapes.Without(n.king), n.theirs.once))
	in[7] = uint16(threatAt + n.mostValuable(escapes.And(army))*8 + 7)
	in[9] = uint16(leavesAt + int(rules.King)*16 + n.mostValuable(ring.And(n.loose))*2 + n.ours.once.Meets(n.king))
}
