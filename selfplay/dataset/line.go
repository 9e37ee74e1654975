package dataset

import "hash/fnv"

// Line identifies the game's opening line: its start and its opening plies.
func (g *Game) Line() uint64 {
	text := []byte(g.Start + "\n")
	for _, m := range g.Moves[:min(g.OpeningPlies, len(g.Moves))] {
		text = append(text, m.String()...)
	}
	h := fnv.New64a()
	_, _ = h.Write(text) // a hash takes every write
	return h.Sum64()
}
