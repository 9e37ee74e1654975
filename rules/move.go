package rules

import (
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// Move is a move or a drop. It does not record what moves or what is taken.
type Move uint16

// NoMove is the zero Move, which is never legal.
const NoMove Move = 0

// Bits 0-6 hold the destination, and bits 7-13 the origin, or for a drop
// dropBase plus the kind.
const (
	dropBase    = NumSquares - 1
	promoteFlag = 1 << 14
)

// NewMove returns a move on the board.
func NewMove(from, to Square, promote bool) Move {
	m := Move(from)<<7 | Move(to)
	if promote {
		m |= promoteFlag
	}
	return m
}

// NewDrop returns the drop of a kind from Pawn to Gold.
func NewDrop(k Kind, to Square) Move { return (dropBase+Move(k))<<7 | Move(to) }

// To returns the destination.
func (m Move) To() Square { return Square(m & 127) }

// From returns the origin of a move that is no drop.
func (m Move) From() Square { return Square(m >> 7 & 127) }

// IsDrop reports whether m puts a piece from the hand on the board.
func (m Move) IsDrop() bool { return m.From() > dropBase }

// Dropped returns the kind that a drop puts on the board.
func (m Move) Dropped() Kind { return Kind(m.From() - dropBase) }

// Promotes reports whether the piece promotes.
func (m Move) Promotes() bool { return m&promoteFlag != 0 }

// String returns the move in USI form, such as "8h2b+" or "P*5d", or "none".
func (m Move) String() string { return string(m.Append(make([]byte, 0, 5))) }

// Append appends the move's USI form to b.
func (m Move) Append(b []byte) []byte {
	switch {
	case m == NoMove || !m.wellFormed():
		return append(b, "none"...)
	case m.IsDrop():
		return m.To().append(append(b, kindLetters[m.Dropped()], '*'))
	}
	b = m.To().append(m.From().append(b))
	if m.Promotes() {
		b = append(b, '+')
	}
	return b
}

func (m Move) wellFormed() bool {
	return m.To() < NumSquares && m < 2*promoteFlag &&
		(!m.IsDrop() || m.Dropped() <= Gold && !m.Promotes())
}

// ParseMove reads a move in USI form. It does not judge whether it is legal.
func ParseMove(text string) (Move, error) {
	m, ok := parseUSI(text)
	if !ok {
		return NoMove, input.Errorf("%s is not a move: write moves like 7g7f, 8h2b+ or P*5d", input.Quote(strings.Clone(text)))
	}
	return m, nil
}

func parseUSI(text string) (Move, bool) {
	promote := len(text) == 5 && text[4] == '+'
	if !promote && len(text) != 4 {
		return NoMove, false
	}
	to, toOK := parseSquare(text[2], text[3])
	if from, ok := parseSquare(text[0], text[1]); ok && toOK && from != to {
		return NewMove(from, to, promote), true
	}
	if kind := strings.IndexByte(kindLetters[:King], text[0]); kind > 0 && text[1] == '*' && toOK && !promote {
		return NewDrop(Kind(kind), to), true
	}
	return NoMove, false
}

// MoveList is room for the moves of any position, so that generating them
// need not allocate.
type MoveList struct {
	n     uint
	moves [listSize]Move
}

// listSize is a power of two, so that a mask replaces the bounds check.
const listSize = 1024

// Moves returns the moves last generated. The caller may reorder them.
func (l *MoveList) Moves() []Move { return l.moves[:l.n] }

// add appends base with each of the targets as its destination.
func (l *MoveList) add(base Move, targets Bitboard) {
	n := l.n
	for w := targets.lo; w != 0; w &= w - 1 {
		l.moves[n%listSize] = base + Move(lowest(w))
		n++
	}
	for w := targets.hi; w != 0; w &= w - 1 {
		l.moves[n%listSize] = base + LowSquares + Move(lowest(w))
		n++
	}
	l.n = n
}
