package theory

import (
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// DefaultMargin is what each player may give away along a line of good play: a
// winning chance of 2.5 points.
const DefaultMargin = 200

// Lines returns the openings of good play: the lines from the start to the edge
// of the theory along which neither player gives away more than margin in all.
// No two end in the same position, and none ends the game. There is at least one.
func (t *Theory) Lines(margin int) [][]rules.Move { return t.LinesFrom(t.graph.start, margin) }

// LinesFrom is Lines from a game's current position. It returns none if the theory lacks that.
func (t *Theory) LinesFrom(game *rules.Game, margin int) [][]rules.Move {
	id, found := t.find(game)
	if !found {
		return nil
	}
	w := lineWalker{graph: t.graph, margin: margin, reached: map[nodeID][][2]int{}, ends: map[uint64]bool{}}
	_, key := lastRun(*game.Start(), game.Moves())
	w.descend(id, game.Position(), key, [2]int{})
	return w.lines
}

type lineWalker struct {
	*graph
	margin int
	// reached holds what the two players had given away on each arrival at a node.
	reached map[nodeID][][2]int
	ends    map[uint64]bool
	moves   []rules.Move
	visited []nodeID
	lines   [][]rules.Move
}

func (w *lineWalker) descend(id nodeID, p *rules.Position, key uint64, given [2]int) {
	// An arrival that is no cheaper for either player can find no new end.
	if slices.ContainsFunc(w.reached[id], func(earlier [2]int) bool { return earlier[0] <= given[0] && earlier[1] <= given[1] }) {
		return
	}
	w.reached[id], w.visited = append(w.reached[id], given), append(w.visited, id)
	ranked := w.ranked(id)
	for i, e := range ranked {
		after := given
		if after[p.Side()] += w.moveValue(&ranked[0]) - w.moveValue(&e); after[p.Side()] > w.margin {
			break
		}
		var next rules.Position
		p.Play(e.move, &next)
		if e.child == repeats || slices.Contains(w.visited, e.child) || !next.HasMoves() {
			if i == 0 { // the players take over where the best move repeats or ends the game
				w.end(key)
			}
			continue
		}
		w.moves = append(w.moves, e.move)
		if nextKey := keyAfter(p, key, e.move); e.child == leaf {
			w.end(nextKey)
		} else {
			w.descend(e.child, &next, nextKey, after)
		}
		w.moves = w.moves[:len(w.moves)-1]
	}
	w.visited = w.visited[:len(w.visited)-1]
}

func (w *lineWalker) end(key uint64) {
	if !w.ends[key] {
		w.ends[key], w.lines = true, append(w.lines, slices.Clone(w.moves))
	}
}
