package theory

// spread is how far below and above a value its 90% range reaches.
type spread struct{ down, up int16 }

const (
	leafSpread = 500
	shrink     = 0.92
)

// ranges holds the spread of every node's value.
type ranges struct {
	*graph
	spreads []spread
}

func newRanges(g *graph) *ranges {
	r := &ranges{g, make([]spread, len(g.nodes))}
	for _, id := range g.reachable(root, make([]bool, len(g.nodes))) {
		n := &g.nodes[id]
		low, high := int(n.value)-leafSpread, int(n.value)
		for i := range n.edges {
			l, h := r.ofMove(&n.edges[i])
			low, high = max(low, l), max(high, h)
		}
		r.spreads[id] = spread{int16(shrink * float64(int(n.value)-low)), int16(shrink * float64(high-int(n.value)))}
	}
	return r
}

func (r *ranges) ofMove(e *edge) (low, high int) {
	if e.child < root {
		return spread{leafSpread, leafSpread}.around(int(e.score))
	}
	s := r.spreads[e.child]
	return spread{s.up, s.down}.around(r.moveValue(e))
}

func (r *ranges) ofNode(id nodeID) (low, high int) {
	return r.spreads[id].around(int(r.nodes[id].value))
}

func (s spread) around(value int) (low, high int) {
	if decided(value) {
		return value, value
	}
	return max(value-int(s.down), 1-Won), min(value+int(s.up), Won-1)
}
