package eval

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

// kingZone describes the King's neighbours. Both models draw features from it.
type kingZone struct {
	squares rules.Ring
	army    [2]rules.Ring
	control [2]rules.Ring
	// barriers holds where each player may not move the King, attacked or not.
	barriers [2]rules.Ring
}

const (
	// neighbourStates counts who stands on a square (3) times who controls it (4).
	neighbourStates = 12
	// escapeLevels caps the escapes that the features of a threat tell apart.
	escapeLevels = 5
)

// load fills z from p's attack maps.
func (z *kingZone) load(p *rules.Position, maps *rules.AttackMaps) {
	z.squares = p.KingRing()
	z.army = [2]rules.Ring{p.RingOf(p.ByColor(rules.Sente)), p.RingOf(p.ByColor(rules.Gote))}
	z.control = [2]rules.Ring{p.RingOf(maps[rules.Sente].Once), p.RingOf(maps[rules.Gote].Once)}
	if z.barriers = z.army; p.Rules().Has(rules.KingLimits) {
		z.barriers = [2]rules.Ring{p.RingOf(p.KingBarriers(rules.Sente)), p.RingOf(p.KingBarriers(rules.Gote))}
	}
}

// states returns the neighbours' states as c sees them, four bits for each bit
// of a Ring. They say that c controls it, the other does, c stands on it, and the
// other does.
func (z *kingZone) states(c rules.Color) uint64 {
	us, them := c&1, c.Other()&1
	return spread(z.control[us]) | spread(z.control[them])<<1 | spread(z.army[us])<<2 | spread(z.army[them])<<3
}

// spread moves each bit n of a Ring to bit 4n.
func spread(r rules.Ring) uint64 {
	four := func(r rules.Ring) uint64 { return uint64(spreadFour[r&15]) }
	return four(r) | four(r>>5)<<20
}

var spreadFour = [16]uint16{
	0x0000, 0x0001, 0x0010, 0x0011, 0x0100, 0x0101, 0x0110, 0x0111,
	0x1000, 0x1001, 0x1010, 0x1011, 0x1100, 0x1101, 0x1110, 0x1111,
}

// escapes returns where c could move the King if it were in check.
func (z *kingZone) escapes(c rules.Color) rules.Ring {
	return z.squares &^ z.barriers[c&1] &^ z.control[c.Other()&1]
}

// dropCheckers returns a bit for each kind that c could drop with check, on an empty neighbour
// that only c controls, and so where it cannot be taken.
func (z *kingZone) dropCheckers(p *rules.Position, c rules.Color) uint16 {
	safe := z.control[c&1] &^ (z.control[c.Other()&1] | z.army[0] | z.army[1])
	return uint16(checkingKinds[c&1][safe%512]) & p.Hand(c).Kinds()
}

// checkingKinds has a bit for each kind that attacks the King from one of some neighbours.
var checkingKinds = func() (table [2][512]uint8) {
	centre := rules.Start(rules.Standard)
	for c := range rules.Color(2) {
		for k := rules.Pawn; k <= rules.Gold; k++ {
			squares := centre.RingOf(rules.PseudoAttacks(rules.NewPiece(c.Other(), k), centre.King()))
			for ring := range rules.Ring(512) {
				table[c][ring] |= uint8(min(ring&squares, 1)) << k
			}
		}
	}
	return table
}()

func popCount(r rules.Ring) int { return int(popCounts[r%512]) }

// popCounts is quicker than the instruction, which Go first tests the processor for.
var popCounts = func() (table [512]uint8) {
	for ring := range table {
		table[ring] = uint8(bits.OnesCount(uint(ring)))
	}
	return table
}()

func firstKind(kinds uint16) rules.Kind { return rules.Kind(bits.TrailingZeros16(kinds) & 7) }

// Pieces that move alike form a class, and share their piece-square features.
const numClasses = 9

var (
	classNames = []string{"pawn", "lance", "knight", "silver", "bishop", "rook", "gold", "horse", "dragon"}
	classOf    = [16]int{
		rules.Pawn: 0, rules.Lance: 1, rules.Knight: 2, rules.Silver: 3, rules.Bishop: 4, rules.Rook: 5, rules.Gold: 6,
		rules.ProPawn: 6, rules.ProLance: 6, rules.ProKnight: 6, rules.ProSilver: 6, rules.Horse: 7, rules.Dragon: 8,
	}
)

// An offset from the King is one of 17 by 17. grid numbers the squares so that
// a difference of two, plus centreOffset, is that offset's index.
const (
	numOffsets   = 17 * 17
	centreOffset = numOffsets / 2
)

var grid = func() (table [128]int16) {
	for s := range rules.Square(rules.NumSquares) {
		table[s] = int16(17*s.File() + s.Rank())
	}
	return table
}()

func offsetOf(s, king rules.Square) int { return int(grid[s&127]-grid[king&127]) + centreOffset }

// ownedKinds lists every kind but the King.
var ownedKinds = []rules.Kind{
	rules.Pawn, rules.Lance, rules.Knight, rules.Silver, rules.Bishop, rules.Rook, rules.Gold,
	rules.ProPawn, rules.ProLance, rules.ProKnight, rules.ProSilver, rules.Horse, rules.Dragon,
}

// eachPiece calls visit for every owned piece that can stand on the board.
func eachPiece(visit func(rules.Piece)) {
	for c := range rules.Color(2) {
		for _, k := range ownedKinds {
			visit(rules.NewPiece(c, k))
		}
	}
}
