package theory

import "slices"

const (
	heldSearches = 2
	heldMargin   = 300
)

// backing is what stands behind a move's value.
type backing struct {
	// searches counts the searched positions on the line that carries the value.
	searches int
	// checked says that the end of that line was searched further, and the value held.
	checked bool
}

// backingOf follows the line that carries the value of a move from a node.
func (g *graph) backingOf(from nodeID, e edge) (b backing) {
	value, held := g.moveValue(&e), 0
	for visited := []nodeID{from}; e.child >= root; e = g.ranked(e.child)[0] {
		if slices.Contains(visited, e.child) {
			return backing{b.searches, true}
		}
		if held++; max(value-int(e.score), int(e.score)-value) > heldMargin {
			held = 0
		}
		visited, value = append(visited, e.child), -value
		b.searches++
	}
	b.checked = held >= heldSearches || e.child == repeats || decided(value)
	return b
}
