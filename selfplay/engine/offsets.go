package engine

import (
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/offset"
)

// fromKing numbers a square by where it lies from the King.
func fromKing(p *rules.Position, s rules.Square) uint16 { return offset.Between(s, p.King()) }

// offsetInfo is what an offset from the King means for a move to it.
type offsetInfo struct {
	// checkers has a bit for each piece that would check from here on an empty board.
	// The King has one on its neighbours, since under free-king any step of it may check.
	checkers uint32
	// distance is in King moves, but 2 for a neighbour too.
	distance int16
}

var offsets = func() (infos [offset.Count]offsetInfo) {
	for king := range rules.Square(rules.NumSquares) {
		for s := range rules.Square(rules.NumSquares) {
			files, ranks := s.File()-king.File(), s.Rank()-king.Rank()
			at := &infos[offset.Between(s, king)]
			if at.distance != 0 || s == king {
				continue
			}
			at.distance = int16(max(files, -files, ranks, -ranks, 2))
			for piece := range rules.Piece(rules.NumPieces) {
				if rules.PseudoAttacks(piece, s).Has(king) {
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
	return offsets[fromKing(p, m.To())].checkers>>(promoted(p.MovedPiece(m), m)%rules.NumPieces)&1 != 0
}
