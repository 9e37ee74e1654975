package diagram

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/rules"
)

// Text draws p from Sente's side, in SFEN's letters. The King, which is
// neutral, is shown in brackets.
func Text(p *rules.Position) string {
	var b strings.Builder
	const edge = "+---------------------------+\n"
	b.WriteString(handLine(p, rules.Gote) + "  9  8  7  6  5  4  3  2  1\n" + edge)
	for rank := 1; rank <= 9; rank++ {
		b.WriteString("|")
		for file := 9; file >= 1; file-- {
			if square := rules.NewSquare(file, rank); square == p.King() {
				b.WriteString("(K)")
			} else {
				fmt.Fprintf(&b, "%2s ", cmp.Or(p.At(square).String(), "."))
			}
		}
		fmt.Fprintf(&b, "| %c\n", 'a'+rank-1)
	}
	b.WriteString(edge + handLine(p, rules.Sente))
	return b.String()
}

func handLine(p *rules.Position, c rules.Color) string {
	var held []string
	for _, kind := range handOrder {
		switch n, letter := p.Hand(c).Count(kind), rules.NewPiece(c, kind).String(); {
		case n == 1:
			held = append(held, letter)
		case n > 1:
			held = append(held, fmt.Sprintf("%d%s", n, letter))
		}
	}
	return fmt.Sprintf("%s holds: %s\n", c, cmp.Or(strings.Join(held, " "), "nothing"))
}
