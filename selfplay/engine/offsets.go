package engine

import "github.com/onekingshogi/oneking/rules"

// grid numbers the squares so that the difference of two tells their offset.
var grid = func() (numbers [128]uint16) {
	for s := range rules.Square(rules.NumSquares) {
		numbers[s] = uint16(17*s.File() + s.Rank())
	}
	return numbers
}()

// offset numbers a square by where it lies from the King.
func offset(p *rules.Position, s rules.Square) uint16 {
	return (grid[s&127] - grid[p.King()&127]) % 512
}

// offsetInfo is what an offset from the King means for a move to it.
type offsetInfo struct {
	// checkers has a bit for each piece that would check from here on an empty board.
	checkers uint32
	away     int16      // in King moves
	distance int16      // the same, but 2 for a neighbour too, as move ordering counts it
	ring     rules.Ring // its bit, if it is a neighbour
}

var offsets = func() (infos [512]offsetInfo) {
	for king := range rules.Square(rules.NumSquares) {
		for s := range rules.Square(rules.NumSquares) {
			files, ranks := s.File()-king.File(), s.Rank()-king.Rank()
			at := &infos[(grid[s]-grid[king])%512]
			if at.away != 0 || s == king {
				continue
			}
			at.away = int16(max(files, -files, ranks, -ranks))
			at.distance = max(at.away, 2)
			if at.away == 1 {
				at.ring = 1 << (3*(files+1) + ranks + 1)
			}
			for piece := range rules.Piece(rules.NumPieces) {
				if piece.Kind() != rules.King && rules.Reach(piece, s).Has(king) {
					at.checkers |= 1 << piece
				}
			}
		}
	}
	return infos
}()

// promoted returns what a piece is once it has made a move.
func promoted(piece rules.Piece, m rules.Move) rules.Piece {
	if m.Promotes() {
		piece |= rules.Piece(rules.NoKind.Promoted())
	}
	return piece
}

// looksLikeCheck reports whether the piece would check if nothing stood between.
func looksLikeCheck(p *rules.Position, m rules.Move) bool {
	return offsets[offset(p, m.To())].checkers>>(promoted(p.Moved(m), m)%rules.NumPieces)&1 != 0
}
