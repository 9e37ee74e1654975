package theory

import (
	"math"
	"slices"
)

// The shape of a range, in units of the theory's own error. BenchmarkCalibration checks it.
const (
	// A leaf's range reaches further down than up, since a move is listed for having scored well.
	leafDown, leafUp = 2.1, 1.42
	// errorDoubling is the size of a score that is twice as unsure as 0.
	errorDoubling = 5000
	// levelGap is the loss at which a move counts 1/e as much as the best, as one to fall back on.
	levelGap = 0.5
	// restGap is how far below their bound the best of the unlisted moves is taken to be.
	restGap = 0.25
	// leastSpread is the least that a range reaches either way.
	leastSpread = 0.45
	// A theory's error is drawn towards usualError by usualShare, since very shallow searches
	// agree from one ply to the next and still drift.
	usualError, usualShare = 190, 0.2
)

// spread is how far below and above a value its 90% range reaches.
type spread struct{ down, up float32 }

// ranges holds the spread of every node's value. Bounds are backed up from the leaves as values are.
type ranges struct {
	*graph
	// unit is the theory's own error; see typicalError.
	unit    float32
	spreads []spread
}

func newRanges(g *graph) *ranges {
	r := &ranges{g, g.typicalError(), make([]spread, len(g.nodes))}
	for id := range r.spreads { // a move that closes a cycle finds this
		r.spreads[id] = r.leafSpread(0)
	}
	for _, id := range g.reachable(root, make([]bool, len(g.nodes))) {
		r.spreads[id] = r.nodeSpread(&g.nodes[id])
	}
	return r
}

// firstScore returns the score of the move by which a node, other than the root, was first reached.
func (g *graph) firstScore(n *node) int { return int(g.nodes[n.parent].find(n.via).score) }

// unsureness is how much larger the error of a score is than that of 0.
func unsureness(score int) float32 { return 1 + float32(max(score, -score))/errorDoubling }

// typicalError returns how far the search of a position moves the score of the move
// that leads there: the upper quartile, at scores near 0.
func (g *graph) typicalError() float32 {
	const samples = 1 << 16 // more would only slow a large theory
	var changes []float32
	for id := 1; id < len(g.nodes); id += 1 + len(g.nodes)/samples {
		if n := &g.nodes[id]; n.parent != root { // the start's search is shared among all its moves, and so is rougher
			before := g.firstScore(n)
			change := before + int(n.edges[0].score)
			changes = append(changes, float32(max(change, -change))/unsureness(before))
		}
	}
	if len(changes) == 0 {
		return usualError
	}
	slices.Sort(changes)
	return (1-usualShare)*changes[len(changes)*3/4] + usualShare*usualError
}

func (r *ranges) leafSpread(score int) spread {
	size := r.unit * unsureness(score)
	return spread{leafDown * size, leafUp * size}
}

// nodeSpread takes the highest of the moves' bounds. A value falls only if all the moves
// that are level with the best do, so its room to fall is divided by their number.
func (r *ranges) nodeSpread(n *node) spread {
	s, level := spread{down: math.MaxFloat32}, float32(1)
	add := func(value float32, of spread) {
		loss := float32(n.value) - value
		s = spread{min(s.down, max(loss, 0)+of.down), max(s.up, of.up-loss)}
		if loss != 0 { // a move of just the same value is nearly always a transposition
			level += float32(math.Exp(float64(-max(loss, 0) / (levelGap * r.unit))))
		}
	}
	for i := range n.edges {
		add(float32(r.moveValue(&n.edges[i])), r.moveSpread(&n.edges[i]))
	}
	if n.rest > -Won {
		add(float32(n.rest)-restGap*r.unit, r.leafSpread(int(n.rest)))
	}
	if s.down /= level; n.parent != leaf {
		// The range reaches back to the position's first score, since what overturned that may be one wrong leaf.
		surprise := float32(int(n.value) + r.firstScore(n))
		s = spread{max(s.down, surprise), max(s.up, -surprise)}
	}
	return s
}

func (r *ranges) moveSpread(e *edge) spread {
	switch value := r.moveValue(e); {
	case decided(value):
		return spread{}
	case e.child < root:
		return r.leafSpread(value)
	}
	return spread{r.spreads[e.child].up, r.spreads[e.child].down}
}

// around returns the range of a value. It never claims a win or a loss that no search has found.
func (r *ranges) around(value int, s spread) (low, high int) {
	if decided(value) {
		return value, value
	}
	least := leastSpread * r.unit
	return max(value-int(max(s.down, least)), 1-Won), min(value+int(max(s.up, least)), Won-1)
}

func (r *ranges) ofMove(e *edge) (low, high int) { return r.around(r.moveValue(e), r.moveSpread(e)) }

func (r *ranges) ofNode(id nodeID) (low, high int) {
	return r.around(int(r.nodes[id].value), r.spreads[id])
}
