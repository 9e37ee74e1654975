package theory

import (
	"cmp"
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// restSlack sets a floor under a position's value: the bound on its unlisted moves, less
// this. So a position is never called lost while it has untried moves that may hold.
const restSlack = 1000

// moveValue returns a move's value for its player.
func (g *graph) moveValue(e *edge) int {
	if e.child < root {
		return int(e.score)
	}
	switch value := -int(g.nodes[e.child].value); {
	case value > Won:
		return value - 1
	case value < -Won:
		return value + 1
	default:
		return value
	}
}

func (g *graph) nodeValue(n *node) int {
	best := int(n.rest)
	if best > -Won {
		best = max(best-restSlack, 1-Won)
	}
	for i := range n.edges {
		best = max(best, g.moveValue(&n.edges[i]))
	}
	return best
}

// backUp gives some nodes their minimax values anew. They must include every
// ancestor of each, and are best given children first. Starting from 0 makes a
// cycle that neither player leaves a draw, whatever the order.
func (g *graph) backUp(ids []nodeID) {
	for _, id := range ids {
		g.nodes[id].value = 0
	}
	for changed := true; changed; {
		changed = false
		for _, id := range ids {
			n := &g.nodes[id]
			if value := int16(g.nodeValue(n)); value != n.value {
				n.value, changed = value, true
			}
		}
	}
}

// backUpAll is backUp for the whole graph. Only the nodes that lead to a cycle need more than one visit.
func (g *graph) backUpAll() {
	const unseen, unsettled, settled = 0, 1, 2
	states := make([]uint8, len(g.nodes))
	var aboveCycles []nodeID
	var descend func(nodeID)
	descend = func(id nodeID) {
		states[id] = unsettled
		n, acyclic := &g.nodes[id], true
		for _, e := range n.edges {
			if e.child >= root && states[e.child] == unseen {
				descend(e.child)
			}
			acyclic = acyclic && (e.child < root || states[e.child] == settled)
		}
		if acyclic {
			n.value, states[id] = int16(g.nodeValue(n)), settled
		} else {
			aboveCycles = append(aboveCycles, id)
		}
	}
	descend(root)
	g.backUp(aboveCycles)
}

// bestMove returns the first of a node's ranked moves.
func (g *graph) bestMove(n *node) *edge {
	best := &n.edges[0]
	for i := range n.edges {
		if g.moveValue(&n.edges[i]) > g.moveValue(best) {
			best = &n.edges[i]
		}
	}
	return best
}

// ranked returns a node's moves, best first.
func (g *graph) ranked(id nodeID) []edge {
	return slices.SortedStableFunc(slices.Values(g.nodes[id].edges), func(a, b edge) int {
		return cmp.Compare(g.moveValue(&b), g.moveValue(&a))
	})
}

// mainLine returns a move from a node and the best play after it, as far as the
// theory goes or until a position recurs.
func (g *graph) mainLine(from nodeID, e edge) []rules.Move {
	var line []rules.Move
	for visited := []nodeID{from}; ; e = *g.bestMove(&g.nodes[e.child]) {
		line = append(line, e.move)
		if e.child < root || slices.Contains(visited, e.child) {
			break
		}
		visited, from = append(visited, e.child), e.child
	}
	switch refutation := g.refutations[from]; {
	case e.child >= root || e.reply == rules.NoMove:
		return line
	case refutation != nil && e.move == g.nodes[from].shallow:
		return append(line, refutation...)
	}
	return append(line, e.reply)
}
