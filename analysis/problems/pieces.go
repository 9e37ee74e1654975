package problems

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/rules"
)

// placed is a piece on a square, or in hand if that is NoSquare.
type placed struct {
	piece  rules.Piece
	square rules.Square
}

// piecesOf lists all pieces but the King: those in hand, and then the farthest from the King first.
func piecesOf(p *rules.Position) (pieces []placed) {
	for c := range rules.Color(2) {
		for k := rules.Pawn; k <= rules.Gold; k++ {
			pieces = append(pieces, slices.Repeat([]placed{{rules.NewPiece(c, k), rules.NoSquare}}, p.Hand(c).Count(k))...)
		}
		for square := range p.ByColor(c).All() {
			pieces = append(pieces, placed{p.At(square), square})
		}
	}
	distance := func(x placed) int {
		if x.square == rules.NoSquare {
			return 1000
		}
		files, ranks := x.square.File()-p.King().File(), x.square.Rank()-p.King().Rank()
		return files*files + ranks*ranks
	}
	slices.SortStableFunc(pieces, func(a, b placed) int { return cmp.Compare(distance(b), distance(a)) })
	return pieces
}

// without returns a position less some pieces, with no ko ban. It fails if the side to
// move then attacks the King.
func without(p *rules.Position, removed ...placed) (rules.Position, bool) {
	var squares [rules.NumSquares]string
	var held [rules.NumPieces]int
	squares[p.King()] = "K"
	for _, x := range piecesOf(p) {
		if x.square == rules.NoSquare {
			held[x.piece]++
		} else {
			squares[x.square] = x.piece.String()
		}
	}
	for _, x := range removed {
		if x.square == rules.NoSquare {
			held[x.piece]--
		} else {
			squares[x.square] = ""
		}
	}

	ranks, hands := make([]string, 9), ""
	for rank := range ranks {
		for file := 9; file >= 1; file-- {
			ranks[rank] += cmp.Or(squares[rules.NewSquare(file, rank+1)], ".")
		}
		for gap := 9; gap >= 1; gap-- {
			ranks[rank] = strings.ReplaceAll(ranks[rank], strings.Repeat(".", gap), fmt.Sprint(gap))
		}
	}
	for piece, n := range held {
		if n > 1 {
			hands += fmt.Sprint(n)
		}
		if n > 0 {
			hands += rules.Piece(piece).String()
		}
	}
	rest, err := rules.ParseSFEN(fmt.Sprintf("%s %c %s 1", strings.Join(ranks, "/"), "bw"[p.Side()], cmp.Or(hands, "-")), p.Rules())
	return rest, err == nil
}

// canonical returns the study with Sente to move, and the King on the right-hand
// files. Mirror images give the same one.
func (s study) canonical() study {
	if s.start.Side() == rules.Gote {
		s = s.mapped(s.start.Flip(), rules.Square.Flip)
	}
	mirror := s.start.Mirror()
	if cmp.Or(mirror.King().File()-s.start.King().File(), strings.Compare(mirror.SFEN(), s.start.SFEN())) < 0 {
		s = s.mapped(mirror, rules.Square.Mirror)
	}
	return s
}

func (s study) mapped(start rules.Position, to func(rules.Square) rules.Square) study {
	line := make([]rules.Move, len(s.line))
	for i, m := range s.line {
		if m.IsDrop() {
			line[i] = rules.NewDrop(m.Dropped(), to(m.To()))
		} else {
			line[i] = rules.NewMove(to(m.From()), to(m.To()), m.Promotes())
		}
	}
	return study{start, line}
}
