package theory

import (
	"math"
	"slices"
)

const (
	// checkedSearches is how many searches past a line's end must bear its value out.
	checkedSearches = 2
	// heldMargin is how far a value may move, and still have held.
	heldMargin = 300
)

// backing is what stands behind a move's value.
type backing struct {
	// searches counts the searched positions on the line that carries the value, and held the
	// last of them in a row whose moves already had about that value before they were searched.
	searches, held int
	// exposure is how far the value could move if only the line's leaf were wrong,
	// before one player or the other turned off.
	exposure int
	// final says that the line ends in a win, a loss or a repetition, and open that a position on it has
	// unlisted moves that may be better. Next is the search that would test a line that is not final.
	final, open bool
	next        task
}

// holds reports whether the line's end was searched further, and either the value held for
// that many searches, or other lines bear it out.
func (b backing) holds(searches int) bool {
	return !b.open && (b.final || b.searches >= checkedSearches && (b.held >= searches || b.exposure <= heldMargin))
}

// backingOf follows the line that carries the value of a move from a node.
func (g *graph) backingOf(from nodeID, e *edge) (b backing) {
	value, gaps := g.moveValue(e), [2]int{math.MaxInt, math.MaxInt}
	visited := append(make([]nodeID, 0, 64), from)
	for e.child >= root && !slices.Contains(visited, e.child) {
		if b.held++; max(value-int(e.score), int(e.score)-value) > heldMargin {
			b.held = 0
		}
		from, value = e.child, -value
		n := &g.nodes[from]
		e, visited = g.bestMove(n), append(visited, from)
		gaps[b.searches%2] = min(gaps[b.searches%2], g.lead(n))
		if b.searches++; !b.open && n.rest > -Won && int(n.rest) > g.moveValue(e)+heldMargin {
			b.open, b.next = true, task{Position: from}
		}
	}
	b.exposure = max(gaps[0], gaps[1])
	if b.final = e.child != leaf || decided(int(e.score)) || g.nodes[from].ply >= maxPly; !b.open {
		b.next = task{from, e.move}
	}
	return b
}

// lead returns how far a node's value would fall without its best move. A move of just
// the same value goes with that one, since it nearly always transposes to the same leaf.
func (g *graph) lead(n *node) int {
	second := int(n.rest) - restSlack
	for i := range n.edges {
		if value := g.moveValue(&n.edges[i]); value < int(n.value) {
			second = max(second, value)
		}
	}
	return int(n.value) - second
}
