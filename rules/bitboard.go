package rules

import (
	"iter"
	"math/bits"
)

// Bitboard is a set of squares. The zero value is empty.
type Bitboard struct {
	lo uint64 // files 1 to 7, nine bits each
	hi uint64 // files 8 and 9
}

const (
	// LowSquares is the number of squares in the first of a Bitboard's Words.
	LowSquares = 63
	// rankOne has the first bit of each of a word's seven files.
	rankOne = 1 | 1<<9 | 1<<18 | 1<<27 | 1<<36 | 1<<45 | 1<<54
)

var allSquares = Bitboard{1<<LowSquares - 1, 1<<(NumSquares-LowSquares) - 1}

// squareBits is padded so that a Square's seven bits index it unchecked.
var squareBits = func() (table [128]Bitboard) {
	for s := range NumSquares {
		if s < LowSquares {
			table[s].lo = 1 << s
		} else {
			table[s].hi = 1 << (s - LowSquares)
		}
	}
	return table
}()

// Bitboard returns the set that holds s alone, or nothing for NoSquare.
func (s Square) Bitboard() Bitboard { return squareBits[s&127] }

// And returns the squares in both sets.
func (b Bitboard) And(c Bitboard) Bitboard { return Bitboard{b.lo & c.lo, b.hi & c.hi} }

// Or returns the squares in either set.
func (b Bitboard) Or(c Bitboard) Bitboard { return Bitboard{b.lo | c.lo, b.hi | c.hi} }

// Without returns the squares of b that are not in c.
func (b Bitboard) Without(c Bitboard) Bitboard { return Bitboard{b.lo &^ c.lo, b.hi &^ c.hi} }

func (b Bitboard) xor(c Bitboard) Bitboard { return Bitboard{b.lo ^ c.lo, b.hi ^ c.hi} }

// Words returns a bit for each square below LowSquares, and one for each of the others, counted from there.
func (b Bitboard) Words() (low, high uint64) { return b.lo, b.hi }

// Any reports whether the set holds a square.
func (b Bitboard) Any() bool { return b.lo|b.hi != 0 }

// Has reports whether the set holds s.
func (b Bitboard) Has(s Square) bool { return b.And(s.Bitboard()).Any() }

// Meets returns 1 if two sets share a square, and otherwise 0, without a branch.
func (b Bitboard) Meets(c Bitboard) int { return int(-(b.lo&c.lo | b.hi&c.hi) >> 63) }

// Count returns the number of squares in the set.
func (b Bitboard) Count() int { return bits.OnesCount64(b.lo) + bits.OnesCount64(b.hi) }

// CountNear is Count for a set within seven neighbouring files, whose two
// words cannot overlap.
func (b Bitboard) CountNear() int { return bits.OnesCount64(b.lo | b.hi) }

// Several reports whether the set holds more than one square.
func (b Bitboard) Several() bool { return (b.lo|b.hi)&((b.lo|b.hi)-1)|b.lo&b.hi != 0 }

// Pop returns the lowest square of a set that is not empty, and the rest.
func (b Bitboard) Pop() (Square, Bitboard) {
	if b.lo != 0 {
		return lowest(b.lo), Bitboard{b.lo & (b.lo - 1), b.hi}
	}
	return LowSquares + lowest(b.hi), Bitboard{0, b.hi & (b.hi - 1)}
}

// All yields the squares of the set, lowest first.
func (b Bitboard) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for w := b.lo; w != 0; w &= w - 1 {
			if !yield(lowest(w)) {
				return
			}
		}
		for w := b.hi; w != 0; w &= w - 1 {
			if !yield(LowSquares + lowest(w)) {
				return
			}
		}
	}
}

func lowest(word uint64) Square { return Square(bits.TrailingZeros64(word)) }

// forward moves every square one rank ahead for c. None may be on c's last rank.
func (b Bitboard) forward(c Color) Bitboard {
	if c == Sente {
		return Bitboard{b.lo >> 1, b.hi >> 1}
	}
	return Bitboard{b.lo << 1, b.hi << 1}
}

// files returns every square of the files that b touches. No file may hold two.
func (b Bitboard) files() Bitboard {
	const lastRank = rankOne << 8
	fill := func(w uint64) uint64 {
		// Subtracting borrows a file's top bit if a lower one is set.
		top := (^(lastRank - w&^lastRank) | w) & lastRank
		return top<<1 - top>>8
	}
	return Bitboard{fill(b.lo), fill(b.hi)}
}

// squaresWhere returns the set of squares that pass a test.
func squaresWhere(test func(Square) bool) Bitboard {
	var b Bitboard
	for s := range Square(NumSquares) {
		if test(s) {
			b = b.Or(s.Bitboard())
		}
	}
	return b
}
