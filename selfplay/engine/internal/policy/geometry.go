package policy

import (
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/offset"
)

// folded counts the squares of five files. Inputs see the board as the mover does,
// folded onto one side of the middle file, or of the King.
const folded = 5 * 9

// farthest is the distance from which offsets are no longer told apart.
const farthest = 4

// foldedSquare numbers each square for each player.
var foldedSquare = func() (squares [2][128]uint8) {
	for s := range rules.Square(rules.NumSquares) {
		first := 9 * (min(s.File(), 10-s.File()) - 1)
		squares[rules.Sente][s], squares[rules.Gote][s] = uint8(first+s.Rank()-1), uint8(first+9-s.Rank())
	}
	return squares
}()

// foldedOffset numbers each offset for each player, and distance gives it in King moves.
var foldedOffset, distance = func() (offsets [2][offset.Count]uint8, distance [offset.Count]uint8) {
	for files := -8; files <= 8; files++ {
		for ranks := -8; ranks <= 8; ranks++ {
			at, aside, down := offset.Of(files, ranks), min(max(files, -files), farthest), max(-farthest, min(ranks, farthest))
			offsets[rules.Sente][at], offsets[rules.Gote][at] = uint8(9*aside+farthest+down), uint8(9*aside+farthest-down)
			distance[at] = uint8(max(aside, down, -down))
		}
	}
	return offsets, distance
}()

func neighbours(s rules.Square) rules.Bitboard {
	return rules.PseudoAttacks(rules.Piece(rules.King), s)
}

// Vicinity returns the squares within two King moves of a square.
func Vicinity(s rules.Square) rules.Bitboard { return vicinities[s&127] }

var vicinities = func() (table [128]rules.Bitboard) {
	for s := range rules.Square(rules.NumSquares) {
		for next := range neighbours(s).All() {
			table[s] = table[s].Or(neighbours(next))
		}
	}
	return table
}()
