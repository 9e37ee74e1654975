package policy

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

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
	// stepBack is the square that the King has just left without taking, or NoSquare.
	stepBack rules.Square

	ours, theirs attacked
	// occupied leaves out the King, and discoverers are the pieces that check by moving away.
	king, occupied, enemies, discoverers rules.Bitboard
	// barriers holds where the mover, and then the opponent, may not move the King, attacked or not.
	barriers [2]rules.Bitboard
	// theirRing holds the King's neighbours that are open to the opponent, and enemyRing those that a capture would open.
	theirRing, enemyRing rules.Ring
	// loose holds the opponent's undefended pieces, and threatened the mover's attacked ones.
	loose, threatened rules.Bitboard
	// byValue holds the pieces above each of four piece values: all but pawns, silvers and up, bishops and rooks, rooks.
	byValue [4]rules.Bitboard
	// quietAttack is the attackAt input of a move that changes nothing round the King.
	quietAttack uint16

	// fromKing and fromLast are the mover's sights from the King, and from where the last move ended, if there was one.
	fromKing, fromLast *[rules.NumSquares]sight
	lastSquare         rules.Bitboard
	origin             origin

	network *Network
	sums    row
	move    MoveInputs
	inputs  [8 + 2*7 + 1]uint16
}

// Describe makes n stand for a position, which must not change while it does, and returns
// the inputs that all its moves share.
func (n *Node) Describe(p *rules.Position, maps *rules.AttackMaps, s Situation) []uint16 {
	us, moved := p.Side(), 0
	n.position, n.stepBack, n.origin.from = p, rules.NoSquare, noOrigin
	n.fromKing, n.fromLast, n.lastSquare = &sights[us][p.King()], nil, rules.Bitboard{}
	if s.Last != rules.NoMove {
		n.fromLast, n.lastSquare = &sights[us][s.Last.To()], s.Last.To().Bitboard()
		moved = int(p.At(s.Last.To()).Kind()) + 16*flag(s.Last.IsDrop())
		if moved == int(rules.King) && !s.Took {
			n.stepBack = s.Last.From()
		}
	}
	n.loadSquares(maps)

	check, in := flag(p.InCheck()), &n.inputs
	in[0] = uint16(gapAt + check*gapLevels + gapLevel(s.Alpha-s.Static))
	in[1] = uint16(standingAt + 4 + max(-4, min(s.Static/1500, 4)))
	in[2] = uint16(kingAt + int(n.fromKing[p.King()].square))
	in[3] = uint16(lastAt + (check*numMovingKinds+moved)*2 + flag(s.Took))
	in[4] = uint16(zoneAt + ringZone(p.RingOf(rules.AllSquares().Without(n.barriers[0]))&^n.theirs.ring, n.ours.ring))
	zone := uint16(ringZone(n.theirRing&^n.ours.ring, n.theirs.ring))
	in[5], n.quietAttack = zoneAt+numZones+zone, attackAt+zone
	in[6] = uint16(hangingAt + n.mostValuable(n.threatened)*2 + n.threatened.Without(n.ours.once).Meets(n.byValue[0]))
	attacked := n.enemies.And(n.ours.once)
	in[7] = uint16(hangingAt + (numValueClasses+n.mostValuable(attacked))*2 + attacked.And(n.loose).Meets(n.byValue[0]))
	count := 8
	for held := p.Hand(us).Kinds() | p.Hand(us.Other()).Kinds()<<8; held != 0; held &= held - 1 {
		in[count] = uint16(handAt + bits.TrailingZeros16(held))
		count++
	}
	return in[:count]
}

// loadSquares fills in the sets of squares.
func (n *Node) loadSquares(maps *rules.AttackMaps) {
	p := n.position
	us, them := p.Side(), p.Side().Other()
	n.king, n.enemies = p.King().Bitboard(), p.ByColor(them)
	n.occupied = p.Occupied().Without(n.king)
	n.loose, n.threatened = n.enemies.Without(maps[them].Once), p.ByColor(us).And(maps[them].Once)
	major := p.ByType(rules.Bishop).Or(p.ByType(rules.Rook))
	n.byValue[0], n.byValue[1] = n.occupied.Without(p.ByType(rules.Pawn)), major.Or(p.ByType(rules.Silver)).Or(p.ByType(rules.Gold))
	n.byValue[2], n.byValue[3] = major, p.ByType(rules.Rook)
	n.barriers[0] = p.KingBarriers(us)
	n.barriers[1] = p.KingBarriers(them)
	n.theirRing, n.enemyRing = p.RingOf(rules.AllSquares().Without(n.barriers[1])), p.RingOf(n.enemies)
	n.ours.load(p, &maps[us])
	n.theirs.load(p, &maps[them])
	n.discoverers = p.Blockers(us)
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

// mostValuable ranks the most valuable of some pieces, from 0 for none to 5 for a rook.
func (n *Node) mostValuable(pieces rules.Bitboard) int {
	return pieces.Meets(pieces) + pieces.Meets(n.byValue[0]) + pieces.Meets(n.byValue[1]) + pieces.Meets(n.byValue[2]) + pieces.Meets(n.byValue[3])
}
