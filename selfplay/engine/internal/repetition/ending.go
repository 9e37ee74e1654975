package repetition

import "github.com/onekingshogi/oneking/rules"

// Ending is Judge for a search that must prove its results. It reports only a
// fourth occurrence of p since the ply floor, with the outcome for the side to move.
func (h *Path) Ending(p *rules.Position, ply, floor int) (outcome int, ended bool) {
	now := h.root + ply
	n, first := h.occurrences(now, now, max(0, h.root+floor))
	if n < 4 {
		return 0, false
	}
	return h.outcome(p, now, now, first), true
}
