package theory

import (
	"math"
	"slices"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

// nodeID numbers the searched positions in the order of their first search.
type nodeID = int32

const (
	root nodeID = 0
	// leaf is the child of a move whose position is not searched, and the root's parent.
	leaf nodeID = -1
	// repeats is the child of a move that closes a cycle of checks. It keeps its
	// search's score, since minimax over a cycle cannot tell who loses it.
	repeats nodeID = -2
)

const (
	// Won is the value of a win that the search judged from a cycle of checks, and
	// did not play out. Greater values are mates, as in the engine.
	Won = eval.MaxScore
	// noRest is the rest of a position whose legal moves are all listed.
	noRest = math.MinInt16
	// maxPly is how far below the start a position may be searched.
	maxPly = 200
)

// decided reports whether a value is a win or a loss, which no search will deepen.
func decided(value int) bool { return value >= Won || value <= -Won }

// edge is a listed move.
type edge struct {
	child       nodeID
	move, reply rules.Move
	// score is what the parent's search gave the move.
	score int16
}

// node is a searched position.
type node struct {
	edges []edge
	// parent and via are the move by which the position was first reached.
	parent nodeID
	via    rules.Move
	// shallow is the move that a shallow search prefers.
	shallow rules.Move
	// value is the minimax value, and rest the most that the unlisted moves scored.
	value, rest int16
	ply, depth  uint8
	inCheck     bool
}

// find returns the edge of a move, or nil if it is not listed.
func (n *node) find(m rules.Move) *edge {
	if i := slices.IndexFunc(n.edges, func(e edge) bool { return e.move == m }); i >= 0 {
		return &n.edges[i]
	}
	return nil
}

// graph is the searched positions, joined by their listed moves.
type graph struct {
	start *rules.Game
	nodes []node
	index map[uint64]nodeID // by the keys of identity.go
	// refutations holds the line after a position's shallow move, where its search found that bad.
	refutations map[nodeID][]rules.Move
}

// path returns the moves by which a node was first reached from the start.
func (g *graph) path(id nodeID) []rules.Move {
	moves := make([]rules.Move, g.nodes[id].ply, g.nodes[id].ply+1)
	for ; id != root; id = g.nodes[id].parent {
		moves[g.nodes[id].ply-1] = g.nodes[id].via
	}
	return moves
}

// runAfter returns the run and the key that some moves reach from the start.
func (g *graph) runAfter(moves []rules.Move) (*rules.Game, uint64) {
	return lastRun(*g.start.Start(), slices.Concat(g.start.Moves(), moves))
}

// lookUp returns the node of a game's current position.
func (g *graph) lookUp(game *rules.Game) (nodeID, bool) {
	_, key := lastRun(*game.Start(), game.Moves())
	id, found := g.index[key]
	return id, found
}

// walk visits every node once, parents first, with its position and key. It
// descends only if visit returns nil, so visit may check the moves.
func (g *graph) walk(visit func(id nodeID, p *rules.Position, key uint64) error) error {
	if len(g.nodes) == 0 {
		return nil
	}
	firstChild, sibling := make([]nodeID, len(g.nodes)), make([]nodeID, len(g.nodes))
	for id := nodeID(len(g.nodes)) - 1; id > root; id-- {
		parent := g.nodes[id].parent
		sibling[id], firstChild[parent] = firstChild[parent], id
	}
	positions := make([]rules.Position, maxPly+2)
	var descend func(id nodeID, key uint64) error
	descend = func(id nodeID, key uint64) error {
		ply := g.nodes[id].ply
		p := &positions[ply]
		err := visit(id, p, key)
		for child := firstChild[id]; child != root && err == nil; child = sibling[child] {
			via := g.nodes[child].via
			p.Play(via, &positions[ply+1])
			err = descend(child, keyAfter(p, key, via))
		}
		return err
	}
	_, key := g.runAfter(nil)
	positions[0] = *g.start.Position()
	return descend(root, key)
}

// reachable returns the nodes that can be reached from one, children before their
// parents except round a cycle. Seen must have an entry for each node, and is left clear.
func (g *graph) reachable(from nodeID, seen []bool) []nodeID {
	var order []nodeID
	var descend func(nodeID)
	descend = func(id nodeID) {
		seen[id] = true
		for _, e := range g.nodes[id].edges {
			if e.child >= root && !seen[e.child] {
				descend(e.child)
			}
		}
		order = append(order, id)
	}
	descend(from)
	for _, id := range order {
		seen[id] = false
	}
	return order
}
