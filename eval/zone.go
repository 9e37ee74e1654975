package eval

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

// zone describes the King's neighbours. Both models draw features from it.
type zone struct {
	squares rules.Ring
	army    [2]rules.Ring
	control [2]rules.Ring
}

const (
	// neighbourStates counts who stands on a square (3) times who controls it (4).
	neighbourStates = 12
	// escapeLevels caps the escapes that the features of a threat tell apart.
	escapeLevels = 5
)

func (z *zone) look(p *rules.Position) {
	z.squares = p.Neighbours()
	z.army = [2]rules.Ring{p.Around(p.Army(rules.Sente)), p.Around(p.Army(rules.Gote))}
	z.control = [2]rules.Ring{p.Control(rules.Sente), p.Control(rules.Gote)}
}

// state returns the state of one neighbour as c sees it: the bits say that c
// controls it, the other does, c stands on it, and the other does.
func (z *zone) state(c rules.Color, bit int) int {
	us, them := c&1, c.Other()&1
	bit &= 15
	return int(z.control[us]>>bit&1 | z.control[them]>>bit&1<<1 | z.army[us]>>bit&1<<2 | z.army[them]>>bit&1<<3)
}

// escapes returns where c could move the King if it were in check.
func (z *zone) escapes(c rules.Color) rules.Ring {
	return z.squares &^ z.army[c&1] &^ z.control[c.Other()&1]
}

// posts returns the empty neighbours that c alone controls: a piece dropped on
// one cannot be taken.
func (z *zone) posts(c rules.Color) rules.Ring {
	return z.control[c&1] &^ (z.control[c.Other()&1] | z.army[0] | z.army[1])
}

// checkingSquares holds the neighbours from which a piece attacks the King.
var checkingSquares = func() (table [rules.NumPieces]rules.Ring) {
	centre := rules.Start(rules.Standard)
	for c := range rules.Color(2) {
		for k := rules.Pawn; k <= rules.Gold; k++ {
			table[rules.NewPiece(c, k)] = centre.Around(rules.Reach(rules.NewPiece(c.Other(), k), centre.King()))
		}
	}
	return table
}()

func size(r rules.Ring) int { return bits.OnesCount16(uint16(r)) }

func firstBit(r rules.Ring) int { return bits.TrailingZeros16(uint16(r)) }

// heldKinds returns a word with bit 8k set for each kind k in a hand.
func heldKinds(h rules.Hand) uint64 {
	const ones = 0x0101010101010101
	return (uint64(h) + 0x7F*ones) >> 7 & ones
}

func firstKind(held uint64) rules.Kind { return rules.Kind(bits.TrailingZeros64(held) / 8 & 7) }

// Pieces that move alike share their features of place.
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

// eachPiece calls visit for every owned piece that can stand on the board.
func eachPiece(visit func(rules.Piece)) {
	for c := range rules.Color(2) {
		for k := rules.Pawn; k <= rules.Dragon; k++ {
			if k != rules.King {
				visit(rules.NewPiece(c, k))
			}
		}
	}
}
