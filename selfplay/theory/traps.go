package theory

import (
	"container/heap"
	"context"
	"iter"
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// Trap is a move that a shallow search prefers, and that the theory refutes.
type Trap struct {
	// Line leads from the theory's start to the position.
	Line []rules.Move
	Move rules.Move
	// Value is the move's, and BestValue that of Best, the move to play instead.
	Value     int
	Best      rules.Move
	BestValue int
	// Refutation is the best play after the move.
	Refutation []rules.Move
	// Proof is nil unless the solver has proved that the move loses.
	Proof *Proof
}

// hopeless is the value below which a player has nothing left to lose to a trap.
const hopeless = -1500

// Traps returns at most n traps, those nearest to good play first. Each gives away
// 600 or more, and leaves its player behind.
func (t *Theory) Traps(n int) (traps []Trap) {
	g := t.graph
	var prover Prover
	for id, line := range g.byCost() {
		if len(traps) >= n {
			break
		}
		e, best := g.nodes[id].find(g.nodes[id].shallow), g.ranked(id)[0]
		if e == nil {
			continue
		}
		trap := Trap{Move: e.move, Value: g.moveValue(e), Best: best.move, BestValue: g.moveValue(&best)}
		if trap.BestValue-trap.Value < trapLoss || trap.Value >= 0 || trap.BestValue < hopeless {
			continue
		}
		if trap.Refutation = g.mainLine(id, *e)[1:]; len(trap.Refutation) > 0 {
			trap.Line = line()
			game := t.Start()
			for _, m := range trap.Line {
				_ = game.Play(m) // the graph's moves are legal, and the line repeats nothing
			}
			trap.Proof = prover.Prove(context.Background(), game, append([]rules.Move{trap.Move}, trap.Refutation...), trap.Value)
			traps = append(traps, trap)
		}
	}
	return traps
}

// byCost yields the nodes by the cost of the cheapest line to each, with a function that returns that line.
func (g *graph) byCost() iter.Seq2[nodeID, func() []rules.Move] {
	return func(yield func(nodeID, func() []rules.Move) bool) {
		arrival := map[nodeID]task{}
		for queue := (&optionQueue{{task: rootTask, child: root}}); queue.Len() > 0; {
			o := heap.Pop(queue).(option)
			if _, seen := arrival[o.child]; seen {
				continue
			}
			arrival[o.child] = o.task
			line := func() (moves []rules.Move) {
				for at := o.task; at != rootTask; at = arrival[at.Position] {
					moves = append(moves, at.Move)
				}
				slices.Reverse(moves)
				return moves
			}
			if !yield(o.child, line) {
				return
			}
			n := &g.nodes[o.child]
			for _, e := range n.edges {
				if e.child >= root {
					heap.Push(queue, option{task{o.child, e.move}, e.child, o.total + n.stepCost(g.moveValue(&e))})
				}
			}
		}
	}
}
