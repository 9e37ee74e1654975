package eval

import "github.com/onekingshogi/oneking/rules"

// delta returns the value of p's pieces minus that of last's. Both are taken
// relative to p's King.
func (l *linear) delta(last, p *rules.Position) packedScore {
	var sum packedScore
	first := centreOffset - int(grid[p.King()&127])
	for s := range p.Differences(last).All() {
		offset, now, before := first+int(grid[s&127]), p.At(s), last.At(s)
		sum += l.place[now][s] + l.relative[now][offset] - l.place[before][s] - l.relative[before][offset]
	}
	for c := range rules.Color(2) {
		now, before := p.Hand(c), last.Hand(c)
		for changed := heldKinds(now ^ before); changed != 0; changed &= changed - 1 {
			kind := firstKind(changed)
			hand := &l.hand[rules.NewPiece(c, kind)]
			sum += hand[now.Count(kind)] - hand[before.Count(kind)]
		}
	}
	return sum
}

// changedRows lists the input rows to add and to remove, to turn last's
// accumulator into p's. Both positions are taken relative to p's King.
func changedRows(last, p *rules.Position, add, remove *featureList) {
	king := p.King()
	add.n, remove.n = 0, 0
	for b := p.Differences(last).Without(king.Bitboard()); b.Any(); {
		var s rules.Square
		s, b = b.Pop()
		offset := offsetOf(s, king)
		add.addSquare(p.At(s), s, offset)
		remove.addSquare(last.At(s), s, offset)
	}
	for c := range rules.Color(2) {
		now, before := p.Hand(c), last.Hand(c)
		for changed := heldKinds(now ^ before); changed != 0; changed &= changed - 1 {
			kind := firstKind(changed)
			l, from, to := add, before.Count(kind), now.Count(kind)
			if to < from {
				l, from, to = remove, to, from
			}
			for n := from; n < to; n++ {
				l.add(int(handRow(c, kind, n)))
			}
		}
	}
}

// addSquare adds the rows of what stands on a square, which may be nothing.
func (l *featureList) addSquare(piece rules.Piece, s rules.Square, offset int) {
	piece %= rules.NumPieces
	l.addIf(min(uint(piece), 1), int(placeRow(piece, s)))
	l.addIf(uint(hasRelativeRow[offset]>>piece&1), int(relativeBase[piece])+offset)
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
