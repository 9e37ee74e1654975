package policy

import "github.com/onekingshogi/oneking/rules"

// Situation is what the search knows about a node besides its position.
type Situation struct {
	// Last is the move that led here, if any, and Took says whether it was a capture.
	Last rules.Move
	Took bool
	// Static is the evaluation, or in check an estimate of it. Alpha is the score to beat.
	Static, Alpha int
}

// Node holds what the moves of one position share.
type Node struct {
	position *rules.Position
	last     rules.Move
	// stepBack is the square that the King has just left without taking, or NoSquare.
	stepBack rules.Square

	ours, theirs attacked
	// occupied leaves out the King, and discoverers are the pieces that check by moving away.
	occupied, ring, discoverers rules.Bitboard
	// barriers holds where the mover, and then the opponent, may not move the King, attacked or not.
	// theirRing is ring without the squares that only a change of the rules closes to the opponent.
	barriers  [2]rules.Bitboard
	theirRing rules.Bitboard
	// loose holds the opponent's undefended pieces, and threatened the mover's attacked ones.
	loose, threatened rules.Bitboard
	// byValue holds the pieces above each of four piece values: all but pawns, silvers and up, bishops and rooks, rooks.
	byValue [4]rules.Bitboard
	// quietAttack is the attackAt input of a move that changes nothing round the King.
	quietAttack uint16

	network *Network
	sums    row
	inputs  [8 + 2*7 + 1]uint16
}

// Describe makes n stand for a position, which must not change while it does, and returns
// the inputs that all its moves share.
func (n *Node) Describe(p *rules.Position, maps *rules.AttackMaps, s Situation) []uint16 {
	us, moved := p.Side(), 0
	n.position, n.last, n.stepBack = p, s.Last, rules.NoSquare
	if s.Last != rules.NoMove {
		moved = int(p.At(s.Last.To()).Kind()) + 16*flag(s.Last.IsDrop())
		if moved == int(rules.King) && !s.Took {
			n.stepBack = s.Last.From()
		}
	}
	n.loadSquares(maps)

	check := flag(p.InCheck())
	in := append(n.inputs[:0],
		uint16(gapAt+check*gapLevels+gapLevel(s.Alpha-s.Static)),
		uint16(standingAt+4+max(-4, min(s.Static/1500, 4))),
		uint16(kingAt+int(foldedSquare[us][p.King()&127])),
		uint16(lastAt+(check*numMovingKinds+moved)*2+flag(s.Took)))
	own, other := n.ours.once, n.theirs.once
	for owner, c := range [2]rules.Color{us, us.Other()} {
		army := p.ByColor(c)
		zone, attacked := zoneOf(n.ring.Without(n.barriers[owner]).Without(other), own), army.And(other)
		n.quietAttack = uint16(attackAt + zone) // the opponent's comes last
		in = append(in, uint16(zoneAt+owner*numZones+zone),
			uint16(hangingAt+(owner*numValueClasses+n.mostValuable(attacked))*2+overlap(attacked.Without(own), n.byValue[0])))
		count, hand := len(in), p.Hand(c)
		for k := rules.Pawn; k <= rules.Gold; k++ {
			n.inputs[count] = uint16(handAt + owner*8 + int(k))
			count += min(hand.Count(k), 1)
		}
		in, own, other = n.inputs[:count], other, own
	}
	return in
}

// loadSquares fills in the sets of squares.
func (n *Node) loadSquares(maps *rules.AttackMaps) {
	p := n.position
	us, them := p.Side(), p.Side().Other()
	n.occupied, n.ring, n.discoverers = p.Occupied().Without(p.King().Bitboard()), neighbours(p.King()), p.Blockers(us)
	n.barriers = [2]rules.Bitboard{p.KingBarriers(us), p.KingBarriers(them)}
	n.theirRing = n.ring.Without(n.barriers[1].Without(p.ByColor(them)))
	n.ours.load(&maps[us])
	n.theirs.load(&maps[them])
	n.loose, n.threatened = p.ByColor(them).Without(n.theirs.once), p.ByColor(us).And(n.theirs.once)
	major := p.ByType(rules.Bishop).Or(p.ByType(rules.Rook))
	n.byValue = [4]rules.Bitboard{
		n.occupied.Without(p.ByType(rules.Pawn)), major.Or(p.ByType(rules.Silver)).Or(p.ByType(rules.Gold)), major, p.ByType(rules.Rook),
	}
}

// gapLevel numbers a difference of scores, finely near zero.
func gapLevel(gap int) int {
	const middle = gapLevels / 2
	size := max(gap, -gap)
	level := min(size/128, 6+size/512, middle)
	if gap < 0 {
		level = -level
	}
	return middle + level
}

// zoneOf numbers how many escapes a player has, and how many of them that player attacks.
func zoneOf(escapes, attacked rules.Bitboard) int {
	return min(escapes.Count(), 4)*4 + min(escapes.And(attacked).Count(), 3)
}

// mostValuable ranks the most valuable of some pieces, from 0 for none to 5 for a rook.
func (n *Node) mostValuable(pieces rules.Bitboard) int {
	return flag(pieces.Any()) + overlap(pieces, n.byValue[0]) + overlap(pieces, n.byValue[1]) + overlap(pieces, n.byValue[2]) + overlap(pieces, n.byValue[3])
}
