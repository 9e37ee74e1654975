package policy

import (
	"github.com/onekingshogi/oneking/rules"
)

// folded counts the squares of five files. Inputs see the board as the mover does,
// folded onto one side of the middle file, or of the King.
const folded = 5 * 9

// farthest is the distance from which offsets are no longer told apart.
const farthest = 4

// sight is how a player sees one square from another, such as the King's.
type sight struct {
	square, offset uint8      // both folded
	distance       uint8      // in King moves
	ring           rules.Ring // its bit, if it is a neighbour
}

// sights is indexed by the player, the square seen from, and the square seen.
var sights = func() (table [2][rules.NumSquares][rules.NumSquares]sight) {
	for from := range rules.Square(rules.NumSquares) {
		for s := range rules.Square(rules.NumSquares) {
			files, ranks := s.File()-from.File(), s.Rank()-from.Rank()
			aside, down := min(max(files, -files), farthest), max(-farthest, min(ranks, farthest))
			seen := sight{distance: uint8(max(aside, down, -down))}
			if seen.distance == 1 {
				seen.ring = 1 << (3*(files+1) + ranks + 1)
			}
			for c, sign := range [2]int{rules.Sente: 1, rules.Gote: -1} {
				seen.square, seen.offset = uint8(9*(min(s.File(), 10-s.File())-1)+4+sign*(s.Rank()-5)), uint8(9*aside+farthest+sign*down)
				table[c][from][s] = seen
			}
		}
	}
	return table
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
