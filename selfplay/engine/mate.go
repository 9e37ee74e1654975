package engine

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

// covered holds, for a piece on one of the King's neighbours, the neighbours
// that it attacks once the King is out of its way. It is 0 if the piece does not
// check from there, and otherwise includes the piece's own square.
var covered = func() (table [rules.NumPieces][16]rules.Ring) {
	centre := rules.Start(rules.Standard)
	for piece := range rules.Piece(rules.NumPieces) {
		for bit := range 9 {
			if at := centre.Square(bit); rules.Reach(piece, at).Has(centre.King()) {
				table[piece][bit] = centre.Around(rules.Reach(piece, at)) | 1<<bit
			}
		}
	}
	return table
}()

// mateInOne returns a mate by a piece next to the King or by a knight's drop, or
// NoMove. The position must not be in check. It misses other mates, but a move
// that it returns is one: each candidate is played, on scratch, to be sure.
func mateInOne(p, scratch *rules.Position) rules.Move {
	us := p.Side()
	control := p.Control(us)
	escapes := p.Neighbours() &^ control &^ p.Around(p.Army(us.Other()))
	mates := func(m rules.Move) bool {
		if !p.IsLegal(m) {
			return false
		}
		p.Play(m, scratch)
		return !scratch.HasMoves()
	}

	for posts := control &^ p.Around(p.Army(us)); posts != 0; posts &= posts - 1 {
		bit := bits.TrailingZeros16(uint16(posts)) & 15
		seals := func(piece rules.Piece) bool {
			cover := covered[piece%rules.NumPieces][bit]
			return cover != 0 && escapes&^cover == 0
		}
		// A dragon or a horse covers all that any other piece does.
		if !seals(rules.Piece(rules.Dragon)) && !seals(rules.Piece(rules.Horse)) {
			continue
		}
		to := p.Square(bit)
		for kind := rules.Lance; kind <= rules.Gold; kind++ {
			if p.Hand(us).Count(kind) > 0 && seals(rules.NewPiece(us, kind)) && mates(rules.NewDrop(kind, to)) {
				return rules.NewDrop(kind, to)
			}
		}
		for movers := p.Attackers(us, to, p.Occupied()); movers.Any(); {
			var from rules.Square
			from, movers = movers.Pop()
			piece := p.At(from)
			if m := rules.NewMove(from, to, true); piece.Kind() < rules.Gold && seals(rules.NewPiece(us, piece.Kind().Promoted())) && mates(m) {
				return m
			}
			if m := rules.NewMove(from, to, false); seals(piece) && mates(m) {
				return m
			}
		}
	}

	if escapes == 0 && p.Hand(us).Count(rules.Knight) > 0 {
		for posts := rules.Reach(rules.NewPiece(us.Other(), rules.Knight), p.King()); posts.Any(); {
			var to rules.Square
			if to, posts = posts.Pop(); mates(rules.NewDrop(rules.Knight, to)) {
				return rules.NewDrop(rules.Knight, to)
			}
		}
	}
	return rules.NoMove
}
