package theory

import (
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// followLine returns the node at which a line leaves the graph, and the moves that remain.
func (g *graph) followLine(line *rules.Game) (id nodeID, moves []rules.Move, err error) {
	all := line.Moves()
	_, startKey := g.runAfter(nil)
	joined := false
	for ply := 0; ply <= len(all) && !joined; ply++ {
		_, key := lastRun(*line.Start(), all[:ply])
		id, joined = g.index[key]
		joined, moves = joined || key == startKey, all[ply:]
	}
	if !joined {
		return 0, nil, input.Errorf("line: it passes through no position of the theory. Give it as moves from the theory's start, %v", g.start)
	}
	for ; len(moves) > 0 && len(g.nodes) > 0; moves = moves[1:] {
		e := g.nodes[id].find(moves[0])
		if e != nil && e.child == repeats {
			return 0, nil, input.Errorf("line: %v at ply %d closes a cycle of checks, which a theory does not follow. End the line before it", e.move, len(all)-len(moves)+1)
		}
		if e == nil || e.child == leaf {
			if int(g.nodes[id].ply)+len(moves) > maxPly {
				return 0, nil, input.Errorf("line: it goes more than %d plies past the theory's start, which is the limit", maxPly)
			}
			break
		}
		id = e.child
	}
	return id, moves, nil
}

// lacks reports whether the graph does not reach the end of a line, which may be nil.
func (g *graph) lacks(line *rules.Game) bool {
	if line == nil {
		return false
	}
	_, moves, err := g.followLine(line)
	return err != nil || len(moves) > 0
}
