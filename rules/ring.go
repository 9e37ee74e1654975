package rules

import "math/bits"

// Ring is a set of the King's neighbours. Bit 3*(file+1) + rank+1 stands for
// the square that many files and ranks from the King, so bit 4 is never set.
type Ring uint16

// Area is a set of the squares within two King moves of the King, without its own. Bit
// 9*(file+2) + rank+2 stands for the square that many files and ranks from the King.
type Area uint64

// RingSquare returns the square that a bit of a Ring stands for.
func (p *Position) RingSquare(bit int) Square { return p.king + ringOffsets[bit&15] }

var ringOffsets = [16]Square{256 - 10, 256 - 9, 256 - 8, 256 - 1, 0, 1, 8, 9, 10}

// kingView holds what is fixed once the King's square is known. The King's
// neighbours, and all that step onto them, lie within files 1-7 or files 3-9,
// so one word holds them: the window.
type kingView struct {
	// sources is where a sliding piece must stand to reach a neighbour.
	bishopSources, rookSources Bitboard
	lanceSources               [2]Bitboard
	hiMask                     uint64
	ring, area                 uint64 // all of a Ring and of an Area, in the window
	shift                      uint   // of the window
	turn                       int    // rotates the first neighbour to bit 0
}

var kingViews [NumSquares]kingView

func initKingViews() {
	for king := range Square(NumSquares) {
		ring := pseudoAttacks[theKing][king]
		sources := func(p Piece) Bitboard {
			return squaresWhere(func(s Square) bool { return pseudoAttacks[p][s].And(ring).Any() })
		}
		v := &kingViews[king]
		v.bishopSources, v.rookSources = sources(Piece(Bishop)), sources(Piece(Rook))
		v.lanceSources = [2]Bitboard{sources(NewPiece(Sente, Lance)), sources(NewPiece(Gote, Lance))}
		if king.File() > 5 {
			v.shift, v.hiMask = 18, ^uint64(0)
		}
		v.ring = v.window(ring)
		v.area = v.window(sources(theKing).Without(king.Bitboard()))
		v.turn = int(v.shift) + 10 - int(king)
	}
}

func (v *kingView) window(b Bitboard) uint64 { return b.lo>>(v.shift&63) | b.hi<<45&v.hiMask }

func (v *kingView) pack(window uint64) Ring {
	// The multiplication brings the three files, which lie nine bits apart, side by side.
	return Ring(bits.RotateLeft64(window&v.ring, v.turn) * (1<<12 | 1<<6 | 1) >> 12 & 511)
}

// RingOf returns the King's neighbours that are in b.
func (p *Position) RingOf(b Bitboard) Ring {
	v := &kingViews[p.king]
	return v.pack(v.window(b))
}

// AreaOf returns the squares of b that are within two of the King.
func (p *Position) AreaOf(b Bitboard) Area {
	v := &kingViews[p.king]
	return Area(bits.RotateLeft64(v.window(b)&v.area, v.turn+10))
}

// KingRing returns the King's neighbours that are on the board.
func (p *Position) KingRing() Ring { return p.RingOf(allSquares) }

// RingAttacks returns the King's neighbours that c would attack if the King stood
// on them: those to which c's opponent cannot move it.
func (p *Position) RingAttacks(c Color) Ring {
	const (
		notFirst = ^uint64(rankOne)
		notLast  = ^uint64(rankOne << 8)
	)
	v, own := &kingViews[p.king], p.colors[c&1]
	near := v.window(own)
	kingSteppers := v.window(p.sets[promotedSliders]) & near
	silvers := v.window(p.sets[Silver])&near | kingSteppers
	golds := v.window(p.sets[Gold])&near | kingSteppers
	pawns, knights := v.window(p.sets[Pawn])&near, v.window(p.sets[Knight])&near

	// Each piece first steps along its file. Then wide spreads to both sides.
	var narrow, wide uint64
	if c == Sente {
		ahead := (silvers | golds) & notFirst >> 1
		narrow = ahead | pawns>>1 | golds&notLast<<1
		wide = ahead | knights>>2 | silvers&notLast<<1 | golds
	} else {
		ahead := (silvers | golds) & notLast << 1
		narrow = ahead | pawns<<1 | golds&notFirst>>1
		wide = ahead | knights<<2 | silvers&notFirst>>1 | golds
	}

	var slides Bitboard
	var from Square
	occupied := p.occupied.xor(p.king.Bitboard())
	for b := own.And(p.sets[Bishop]).And(v.bishopSources); b.Any(); {
		from, b = b.Pop()
		slides = slides.Or(bishopAttacks(from, occupied))
	}
	for b := own.And(p.sets[Rook]).And(v.rookSources); b.Any(); {
		from, b = b.Pop()
		slides = slides.Or(rookAttacks(from, occupied))
	}
	for b := own.And(p.sets[Lance]).And(v.lanceSources[c&1]); b.Any(); {
		from, b = b.Pop()
		slides = slides.Or(lines[from].fileAttacks(occupied).And(PseudoAttacks(NewPiece(c, Lance), from)))
	}
	return v.pack(narrow | wide<<9 | wide>>9 | v.window(slides))
}
