package theory

import (
	"fmt"
	"sync"

	"github.com/onekingshogi/oneking/rules"
)

// joinChunk is how many nodes one goroutine joins to their children.
const joinChunk = 1 << 14

// connect checks the moves, joins each to the position that it leads to, and backs up the values.
// A large theory's time goes on cache misses, so each step that can takes the nodes in order.
func (g *graph) connect() error {
	if len(g.nodes) == 0 {
		return nil
	}
	firstEdge := make([]int, len(g.nodes)+1)
	for id := range g.nodes {
		firstEdge[id+1] = firstEdge[id] + len(g.nodes[id].edges)
	}
	keys, childKeys := make([]uint64, len(g.nodes)), make([]uint64, firstEdge[len(g.nodes)])
	err := g.walk(func(id nodeID, p *rules.Position, key uint64) error {
		n := &g.nodes[id]
		n.inCheck, keys[id] = p.InCheck(), key
		for i, e := range n.edges {
			if !p.IsLegal(e.move) {
				return fmt.Errorf("%v is illegal in position %d", e.move, id)
			}
			childKeys[firstEdge[id]+i] = keyAfter(p, key, e.move)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for id, key := range keys {
		g.index[key] = nodeID(id)
	}
	var joining sync.WaitGroup
	for first := 0; first < len(g.nodes); first += joinChunk {
		joining.Go(func() { g.join(g.nodes[first:min(first+joinChunk, len(g.nodes))], childKeys[firstEdge[first]:]) })
	}
	joining.Wait()
	g.backUpAll()
	return nil
}

// join gives the moves of some nodes their children, by the keys that the moves lead to.
func (g *graph) join(nodes []node, childKeys []uint64) {
	for _, n := range nodes {
		for i := range n.edges {
			if child, searched := g.index[childKeys[i]]; searched && n.edges[i].child == leaf {
				n.edges[i].child = child
			}
		}
		childKeys = childKeys[len(n.edges):]
	}
}
