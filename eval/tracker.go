package eval

import "github.com/onekingshogi/oneking/rules"

// tracker keeps an accumulator for each square of the King, with the position
// that it sums. A search comes back to a square with few pieces changed, so a
// King move costs no more than another, and no accumulator is ever rebuilt.
type tracker struct {
	*network
	sums        []accumulator
	last        [rules.NumSquares]rules.Position // at first an empty board
	add, remove featureList
}

func newTracker(n *network) *tracker {
	t := &tracker{network: n, sums: make([]accumulator, rules.NumSquares)}
	for king := range t.sums {
		n.update(&t.sums[king], &n.bias, []uint16{uint16(kingRows + king)}, nil)
	}
	return t
}

// follow returns the sums of p's piece rows and King rows.
func (t *tracker) follow(p *rules.Position) *accumulator {
	king := p.King()
	last, sums := &t.last[king], &t.sums[king]
	t.add.n, t.remove.n = 0, 0
	for b := p.Differences(last).Without(king.Bitboard()); b.Any(); {
		var s rules.Square
		s, b = b.Pop()
		offset := offsetOf(s, king)
		t.add.addSquare(p.At(s), s, offset)
		t.remove.addSquare(last.At(s), s, offset)
	}
	for c := range rules.Color(2) {
		now, before := p.Hand(c), last.Hand(c)
		for changed := heldKinds(now ^ before); changed != 0; changed &= changed - 1 {
			kind := firstKind(changed)
			l, from, to := &t.add, before.Count(kind), now.Count(kind)
			if to < from {
				l, from, to = &t.remove, to, from
			}
			for n := from; n < to; n++ {
				l.add(int(handRow(c, kind, n)))
			}
		}
	}
	*last = *p
	t.update(sums, sums, t.add.features[:t.add.n], t.remove.features[:t.remove.n])
	return sums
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
