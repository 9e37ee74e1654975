package main

import (
	"fmt"

	"github.com/onekingshogi/oneking/rules"
)

func usiMoves(moves []rules.Move) []string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = m.String()
	}
	return names
}

// westernMoves writes legal moves from a position as players do.
func westernMoves(p rules.Position, line []rules.Move) []string {
	names := make([]string, len(line))
	for i, m := range line {
		names[i] = p.Western(m)
		p.Play(m, &p)
	}
	return names
}

func pliesText(n int) string {
	if n == 1 {
		return "1 ply"
	}
	return fmt.Sprintf("%d plies", n)
}

// quantity writes a number with a noun whose plural adds an s.
func quantity[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
