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
	// distance is in King moves, but 2 for a neighbour too.
	distance int16
}

var offsets = func() (infos [512]offsetInfo) {
	for king := range rules.Square(rules.NumSquares) {
		for s := range rules.Square(rules.NumSquares) {
			files, ranks := s.File()-king.File(), s.Rank()-king.Rank()
			at := &infos[(grid[s]-grid[king])%512]
			if at.distance != 0 || s == king {
				continue
			}
			at.distance = int16(max(files, -files, ranks, -ranks, 2))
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
