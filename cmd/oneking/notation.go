package main

import (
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
