package theory

import (
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// searchRecord is one search, as it is stored. A theory is its records in order: values
// and transpositions are worked out when it is opened.
type searchRecord struct {
	position, parent nodeID
	via, shallow     rules.Move
	sfen             string // for people: a reader follows parent and via
	rest             int16
	depth            uint8
	nodes            int64
	moves            []listedMove
	// engines has the signature of the engine that searched it, or once it is stored those of its whole shard.
	engines []int64
}

// thisEngine is the engines of a new search.
var thisEngine = []int64{engine.Signature}

// listedMove is a move that a search scored.
type listedMove struct {
	move    rules.Move
	score   int16
	repeats bool
	// line is the play expected after the move: a reply, or a trap's refutation.
	line []rules.Move
}

// list adds a move to a node, as a leaf unless it repeats.
func (g *graph) list(id nodeID, m listedMove) *edge {
	e := edge{child: leaf, move: m.move, score: m.score}
	if m.repeats {
		e.child = repeats
	}
	if len(m.line) > 0 {
		e.reply = m.line[0]
	}
	n := &g.nodes[id]
	if len(m.line) > 1 && m.move == n.shallow {
		g.refutations[id] = m.line
	}
	n.edges = append(n.edges, e)
	return &n.edges[len(n.edges)-1]
}
