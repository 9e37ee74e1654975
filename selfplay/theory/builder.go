package theory

import (
	"math"
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// builder is a graph with the indexes that let it grow, at a cost that depends on
// the new positions' ancestors and not on the graph's size.
type builder struct {
	*graph
	// cost holds, for each node, that of the cheapest line from it to a leaf.
	cost []int32
	// parents holds the moves that lead to each node, and waiting those that lead
	// to each unsearched position. Both are heads of lists in links.
	parents []int32
	waiting map[uint64]int32
	links   []link // the first stands for the end of a list
	seen    []bool
}

// link is a move in a list of those that lead to one position.
type link struct {
	from nodeID
	next int32
	move rules.Move
}

func newBuilder(g *graph) *builder {
	n := len(g.nodes)
	b := &builder{
		graph: g, cost: make([]int32, n), parents: make([]int32, n), seen: make([]bool, n),
		waiting: make(map[uint64]int32, 2*n), links: make([]link, 1, 4*n+1),
	}
	_ = g.walk(func(id nodeID, p *rules.Position, key uint64) error {
		for _, e := range g.nodes[id].edges {
			b.register(id, e, keyAfter(p, key, e.move))
		}
		return nil
	})
	if n > 0 {
		b.updateCosts(g.reachable(root, b.seen))
	}
	return b
}

// register records a move under the position that it leads to, which has a key.
func (b *builder) register(from nodeID, e edge, key uint64) {
	at := int32(len(b.links))
	switch e.child {
	case repeats:
	case leaf:
		b.links = append(b.links, link{from, b.waiting[key], e.move})
		b.waiting[key] = at
	default:
		b.links = append(b.links, link{from, b.parents[e.child], e.move})
		b.parents[e.child] = at
	}
}

// apply adds what a task found, and returns it as it is stored. The values are
// stale until update is called with the record's position.
func (b *builder) apply(t task, f finding) searchRecord {
	run, key := b.runAfter(b.pathTo(t))
	p := run.Position()
	id := t.Position
	if b.isNew(t) {
		id = b.addNode(t, key, node{shallow: f.Shallow, depth: uint8(f.Depth), inCheck: p.InCheck()})
	}
	n := &b.nodes[id]
	r := searchRecord{position: id, parent: n.parent, via: n.via, sfen: p.SFEN(), shallow: n.shallow, depth: uint8(f.Depth), nodes: f.Nodes, engines: thisEngine}
	for _, line := range f.Lines {
		listed := listedMove{move: line.Moves[0], score: int16(line.Score), line: line.Moves[1:]}
		childKey := keyAfter(p, key, listed.move)
		child, searched := b.index[childKey]
		listed.repeats = recurs(run, listed.move) || searched && b.closesChecks(id, child)
		e := b.list(id, listed)
		if searched && !listed.repeats {
			e.child = child
		}
		b.register(id, *e, childKey)
		r.moves = append(r.moves, listed)
	}
	switch {
	case len(n.edges) == p.CountMoves():
		n.rest = noRest
	case id != t.Position || t.Move == rules.NoMove: // one chosen move says nothing of the others
		n.rest = int16(f.Rest)
	}
	r.rest = n.rest
	return r
}

// addNode adds the position of a task, and joins to it all moves that lead there.
func (b *builder) addNode(t task, key uint64, n node) nodeID {
	id := nodeID(len(b.nodes))
	if n.parent, n.via = t.Position, t.Move; id != root {
		n.ply = b.nodes[n.parent].ply + 1
	}
	b.nodes, b.cost, b.seen = append(b.nodes, n), append(b.cost, 0), append(b.seen, false)
	b.index[key], b.parents = id, append(b.parents, b.waiting[key])
	delete(b.waiting, key)
	for at := b.parents[id]; at != 0; at = b.links[at].next {
		b.nodes[b.links[at].from].find(b.links[at].move).child = id
	}
	return id
}

// closesChecks reports whether a move from one node to another would close a cycle
// in which a player checks with every move.
func (b *builder) closesChecks(from, to nodeID) bool {
	var visited []nodeID
	var returns func(id nodeID, checked bool) bool
	returns = func(id nodeID, checked bool) bool {
		if checked && !b.nodes[id].inCheck || slices.Contains(visited, id) {
			return false
		}
		visited = append(visited, id)
		return id == from || slices.ContainsFunc(b.nodes[id].edges, func(e edge) bool { return e.child >= root && returns(e.child, !checked) })
	}
	if returns(to, true) {
		return true
	}
	visited = nil
	return b.nodes[from].inCheck && returns(to, false)
}

// update backs up the values and costs from nodes that have changed.
func (b *builder) update(changed []nodeID) {
	var ancestors []nodeID
	var ascend func(nodeID)
	ascend = func(id nodeID) {
		if b.seen[id] {
			return
		}
		b.seen[id] = true
		for at := b.parents[id]; at != 0; at = b.links[at].next {
			ascend(b.links[at].from)
		}
		ancestors = append(ancestors, id)
	}
	for _, id := range changed {
		ascend(id)
	}
	for _, id := range ancestors {
		b.seen[id] = false
	}
	slices.Reverse(ancestors)
	b.backUp(ancestors)
	b.updateCosts(ancestors)
}

// exhausted is the cost of a node below which nothing is left to search.
const exhausted = math.MaxInt32 / 2

// updateCosts is to costs what backUp is to values.
func (b *builder) updateCosts(ids []nodeID) {
	for _, id := range ids {
		b.cost[id] = exhausted
	}
	for changed := true; changed; {
		changed = false
		for _, id := range ids {
			b.options(id, func(o option) {
				if o.total < b.cost[id] {
					b.cost[id], changed = o.total, true
				}
			})
		}
	}
}
