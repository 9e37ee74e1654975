package theory

import (
	"container/heap"
	"context"
	"iter"
	"math"
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// Trap is a move that a shallow search prefers, and that the theory refutes.
type Trap struct {
	// Line leads to the position from where the traps were sought, and Game stands in it.
	Line []rules.Move
	Game *rules.Game
	Move rules.Move
	// Value, Low, High and Support are the move's, as for a Move.
	Value, Low, High, Support int
	// Best is the move to play instead, with its value and range.
	Best                         rules.Move
	BestValue, BestLow, BestHigh int
	// Refutation is the best play after the move, as far as it was searched.
	Refutation []rules.Move
	// Proof is nil unless the solver has proved that the move loses.
	Proof *Proof
}

// hopeless is the value below which a player has nothing left to lose to a trap.
const hopeless = -1500

// Traps returns at most n traps for either player, those nearest to good play first. Each gives
// away 600 or more, and leaves its player behind. Its value is Checked, and so is the best move's
// unless the trap loses outright.
func (t *Theory) Traps(n int) []Trap { return t.traps(t.graph.start, n, rules.Sente, rules.Gote) }

// TrapsFrom is Traps from a game's current position, for the moves of one player, who is
// the one to fall. It returns none if the theory lacks the position.
func (t *Theory) TrapsFrom(game *rules.Game, victim rules.Color, n int) []Trap {
	return t.traps(game, n, victim)
}

func (t *Theory) traps(game *rules.Game, n int, victims ...rules.Color) (traps []Trap) {
	from, found := t.find(game)
	if !found {
		return nil
	}
	g := t.graph
	var prover Prover
	for id, line := range g.byCost(from) {
		if len(traps) >= n {
			break
		}
		e := g.seemingTrap(id)
		if e == nil || !slices.Contains(victims, g.sideAt(id)) {
			continue
		}
		m, best := t.describe(id, *e), t.describe(id, *g.bestMove(&g.nodes[id]))
		if !m.Checked || !best.Checked && !decided(m.Value) || len(m.SearchedLine()) < 2 {
			continue
		}
		trap := Trap{
			Line: line(), Game: game.Clone(), Move: m.Move, Value: m.Value, Low: m.Low, High: m.High, Support: m.Support,
			Best: best.Move, BestValue: best.Value, BestLow: best.Low, BestHigh: best.High, Refutation: m.SearchedLine()[1:],
		}
		// The game's own history may end it on the way, or bar a move by ko.
		if slices.ContainsFunc(trap.Line, func(m rules.Move) bool { return trap.Game.Play(m) != nil }) || trap.Game.Clone().Play(m.Move) != nil {
			continue
		}
		trap.Proof = prover.Prove(context.Background(), trap.Game, m.Line, m.Value)
		traps = append(traps, trap)
	}
	return traps
}

// seemingTrap returns a node's shallow move if its value makes it a trap, and otherwise nil.
func (g *graph) seemingTrap(id nodeID) *edge {
	e, best := g.nodes[id].find(g.nodes[id].shallow), g.moveValue(g.bestMove(&g.nodes[id]))
	if e == nil || best < hopeless || g.moveValue(e) >= 0 || best-g.moveValue(e) < trapLoss {
		return nil
	}
	return e
}

// sideAt returns the player to move in a node.
func (g *graph) sideAt(id nodeID) rules.Color {
	return g.start.Position().Side() ^ rules.Color(g.nodes[id].ply%2)
}

// FallRate makes FallSearches searches, with limits from FallMinNodes to FallMaxNodes.
const (
	FallSearches = 20
	FallMinNodes = shallowNodes / 2
	FallMaxNodes = shallowNodes * 2
)

// FallRate returns the share of shallow searches that play the trap's move, from 0 to 1. They
// take the options' weights and parameters, and their node limits rise in equal ratios.
func (trap Trap) FallRate(ctx context.Context, o engine.Options) (float64, error) {
	e, err := engine.New(engine.Options{Weights: o.Weights, Params: o.Params, HashKB: engine.HashFor(FallMaxNodes)})
	if err != nil {
		return 0, err
	}
	falls := 0
	for i := range FallSearches {
		nodes := FallMinNodes * math.Pow(FallMaxNodes/FallMinNodes, float64(i)/(FallSearches-1))
		e.NewGame()
		result := e.Search(ctx, trap.Game, engine.Limits{Nodes: int64(math.Round(nodes))})
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if result.Lines[0].Moves[0] == trap.Move {
			falls++
		}
	}
	return float64(falls) / FallSearches, nil
}

// byCost yields the nodes by the cost of the cheapest line from one to each, with a function that returns that line.
func (g *graph) byCost(from nodeID) iter.Seq2[nodeID, func() []rules.Move] {
	return func(yield func(nodeID, func() []rules.Move) bool) {
		arrival := map[nodeID]task{}
		for queue := (&optionQueue{{task: rootTask, child: from}}); queue.Len() > 0; {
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
