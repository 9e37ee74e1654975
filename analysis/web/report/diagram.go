package report

import (
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/rules"
)

// squareSide is in the units of a diagram's or a heat map's viewBox.
const squareSide = 36

// diagram is a position laid out for the template of that name. It needs no script, so it prints.
type diagram struct {
	SFEN, Caption string
	Pieces        []diagramPiece
	// Marked are the squares that differ from the usual start.
	Marked []corner
}

type corner struct{ X, Y int }

type diagramPiece struct {
	corner
	Letter     string
	Gote, King bool
}

// maxMarked is the most squares to mark. A position with more is no variation of the usual start.
const maxMarked = 8

// diagramOf lays out where a POSITION ends. It is nil if the text is none.
func diagramOf(position string, r rules.Rules) *diagram {
	game, err := rules.ParseGame(position, r)
	if err != nil {
		return nil
	}
	p, usual := game.Position(), rules.Start(r)
	d := &diagram{SFEN: p.SFEN(), Caption: capital(p.Side().String()) + " to move."}
	for sq := range rules.Square(rules.NumSquares) {
		at, piece := corner{squareSide * (9 - sq.File()), squareSide * (sq.Rank() - 1)}, p.At(sq)
		if piece != usual.At(sq) {
			d.Marked = append(d.Marked, at)
		}
		if piece != rules.NoPiece {
			d.Pieces = append(d.Pieces, diagramPiece{at, strings.ToUpper(piece.String()), piece.Color() == rules.Gote, sq == p.King()})
		}
	}
	if len(d.Marked) > maxMarked {
		d.Marked = nil
	}
	for _, side := range []rules.Color{rules.Sente, rules.Gote} {
		var held []string
		for kind := rules.Pawn; kind <= rules.Gold; kind++ {
			if n := p.Hand(side).Count(kind); n > 0 {
				held = append(held, prose.Plural(n, kind.String()))
			}
		}
		if held != nil {
			d.Caption += fmt.Sprintf(" %s holds %s.", capital(side.String()), andList(held))
		}
	}
	return d
}

// Grid is the path of the board's lines.
func (*diagram) Grid() string {
	var path strings.Builder
	for at := 0; at <= 9*squareSide; at += squareSide {
		fmt.Fprintf(&path, "M%d 0v%dM0 %[1]dh%d", at, 9*squareSide)
	}
	return path.String()
}
