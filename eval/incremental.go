package eval

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

// delta returns the value of p's pieces minus that of last's. Both are taken
// relative to p's King.
func (l *linear) delta(last, p *rules.Position) packedScore {
	var sum packedScore
	first := centreOffset - int(grid[p.King()&127])
	for s := range p.Differences(last).All() {
		offset, now, before := first+int(grid[s&127]), p.At(s), last.At(s)
		sum += l.place[now][s] + l.relative[now][offset] - l.place[before][s] - l.relative[before][offset]
	}
	for changed := changedKinds(last, p); changed != 0; changed &= changed - 1 {
		c, kind := firstHolding(changed)
		hand := &l.hand[rules.NewPiece(c, kind)]
		sum += hand[p.Hand(c).Count(kind)] - hand[last.Hand(c).Count(kind)]
	}
	return sum
}

// changedRows lists the input rows to add and to remove, to turn last's
// accumulator into p's. Both positions are taken relative to p's King.
func changedRows(last, p *rules.Position, add, remove *rowList) {
	squares := p.Differences(last).Without(p.King().Bitboard())
	var added, removed uint8
	for squares.Any() {
		var s rules.Square
		s, squares = squares.Pop()
		offset := offsetOf(s, p.King())
		added, removed = add.putSquare(added, p.At(s), s, offset), remove.putSquare(removed, last.At(s), s, offset)
	}
	add.n, remove.n = added, removed
	for changed := changedKinds(last, p); changed != 0; changed &= changed - 1 {
		c, kind := firstHolding(changed)
		l, from, to := add, last.Hand(c).Count(kind), p.Hand(c).Count(kind)
		if to < from {
			l, from, to = remove, to, from
		}
		for n := from; n < to; n++ {
			l.add(int(handRow(c, kind, n)))
		}
	}
}

// changedKinds has a bit for each kind whose number in Sente's hand differs, and from bit 8 the same for Gote.
func changedKinds(last, p *rules.Position) uint16 {
	return (last.Hand(rules.Sente) ^ p.Hand(rules.Sente)).Kinds() | (last.Hand(rules.Gote)^p.Hand(rules.Gote)).Kinds()<<8
}

func firstHolding(changed uint16) (rules.Color, rules.Kind) {
	return rules.Color(bits.TrailingZeros16(changed) / 8 & 1), firstKind(changed)
}

// putSquare writes, from a place in the list on, the rows of what stands on a square, which
// may be nothing. It returns the place after them.
func (l *rowList) putSquare(n uint8, piece rules.Piece, s rules.Square, offset int) uint8 {
	l.rows[n] = placeRow(piece, s)
	n += (uint8(piece) + rules.NumPieces - 1) / rules.NumPieces
	l.rows[n] = relativeBase[piece] + uint16(offset)
	return n + uint8(hasRelativeRow[offset]>>piece&1)
}

// hasRelativeRow holds, for each offset from the King, a bit for each piece that
// has a row there.
var hasRelativeRow = func() (table [numOffsets]uint32) {
	for offset := range table {
		eachPiece(func(piece rules.Piece) {
			kind := piece.Kind().Demoted()
			if isNear(offset/17-8, offset%17-8) || kind == rules.Bishop || kind == rules.Rook {
				table[offset] |= 1 << piece
			}
		})
	}
	return table
}()
