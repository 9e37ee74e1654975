package theory

import (
	"cmp"
	"container/heap"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// newRepertoire returns a record of the moves to o.Start, and the last of its nodes.
func (t *Theory) newRepertoire(o ExportOptions, about string) (*record.Record, *record.Node) {
	r := record.New(o.Start)
	r.Root.Comment = fmt.Sprintf("From a theory (positions: %d; nodes a search: %d; weights: %s). %s", t.Positions(), t.Spec().Nodes, t.Spec().Weights, about)
	return r, r.Root.Add(o.Start.Moves()...)
}

// valueComment writes a move's value with its range and support. Sign is -1 for the view of the other player.
func valueComment(m Move, sign int) string {
	if decided(m.Value) {
		return ValueText(sign * m.Value)
	}
	low, high := min(sign*m.Low, sign*m.High), max(sign*m.Low, sign*m.High)
	return fmt.Sprintf("%s (%s), support %d", ValueText(sign*m.Value), RangeText(low, high), m.Support)
}

func countMoves(n *record.Node) int {
	moves := len(n.Children)
	for _, child := range n.Children {
		moves += countMoves(child)
	}
	return moves
}

// goodLines returns a record of both players' lines from a node, within the margin or else the widest one that fits.
func (t *Theory) goodLines(from nodeID, o ExportOptions, limit int) *record.Record {
	within := func(margin int) (*record.Record, *record.Node) {
		r, start := t.newRepertoire(o, fmt.Sprintf("Neither player gives away more than %d along a line, but by the first move. "+
			"A value is for the player who made the move, and has its 90%% range.", margin))
		for _, line := range t.LinesFrom(o.Start, margin) {
			start.Add(line...)
		}
		for _, e := range t.graph.ranked(from) {
			start.Add(t.graph.mainLine(from, e)...)
		}
		return r, start
	}
	r, start := within(o.Margin)
	if moves := countMoves(&r.Root); moves > limit {
		margin := sort.Search(o.Margin, func(margin int) bool {
			wider, _ := within(margin + 1)
			return countMoves(&wider.Root) > limit
		})
		o.Warnf("the lines within %d have %d moves, and the board holds %d, so the margin is %d. For one player's lines, give --side", o.Margin, moves, limit, margin)
		r, start = within(margin)
	}
	t.annotate(start, from)
	return r
}

// annotate writes each move's value as its comment, wherever the record branches below a node.
func (t *Theory) annotate(at *record.Node, id nodeID) {
	for _, child := range at.Children {
		e := t.graph.nodes[id].find(child.Move)
		if len(at.Children) > 1 {
			child.Comment = valueComment(t.describe(id, *e), 1)
		}
		if e.child >= root {
			t.annotate(child, e.child)
		}
	}
}

// turn is a place in one player's repertoire at which the opponent is to move.
type turn struct {
	at       *record.Node
	position rules.Position
	// line leads there from the repertoire's start, in Western notation.
	line []string
}

// repertoire builds the record for one player. It takes the opponent's turns in the order of their
// lines' costs, so that a transposition is written out on its likeliest line, and a cut takes the least likely.
type repertoire struct {
	*Theory
	margin int
	turns  []turn
	// queue holds the turns to answer. An option's Position is minus its index in turns, so the earlier of equals is first.
	queue optionQueue
	moves int
}

// repertoireFor returns a record for the player o.Side from a node, with at most limit moves.
func (t *Theory) repertoireFor(from nodeID, o ExportOptions, limit int) *record.Record {
	r, start := t.newRepertoire(o, fmt.Sprintf("A repertoire for %s. It answers every listed move at the opponent's first turn, and then each reply "+
		"that is within %d of the best, or that seemed so to a search. Every value is for %[1]s, and has its 90%% range.", *o.Side, o.Margin))
	b := repertoire{Theory: t, margin: o.Margin, moves: o.Start.Plies()}
	if first := (turn{at: start, position: *o.Start.Position()}); first.position.Side() == *o.Side {
		b.addOwnMove(first, from, 0)
		start.Children[0].Comment = valueComment(t.describe(from, *t.graph.bestMove(&t.graph.nodes[from])), 1)
	} else {
		b.await(first, from, 0)
	}
	answered := map[nodeID]turn{}
	for b.queue.Len() > 0 {
		next := heap.Pop(&b.queue).(option)
		here := b.turns[-next.Position]
		if earlier, found := answered[next.child]; found {
			here.at.Comment = "Transposes to " + cmp.Or(strings.Join(earlier.line, " "), "the start") + "."
			continue
		}
		replies := b.replies(next.child, len(answered) == 0)
		if b.moves+2*len(replies) > limit {
			o.Warnf("the board holds %d moves, so the repertoire stops early in its least likely lines. A smaller --margin or a later --start keeps them whole", limit)
			break
		}
		answered[next.child] = here
		for _, e := range replies {
			b.addReply(here, next.child, e, next.total)
		}
	}
	return r
}

// replies returns the opponent's moves to answer, best first: all, or else those that are good or tempting.
func (b *repertoire) replies(id nodeID, all bool) []edge {
	g, n := b.graph, &b.graph.nodes[id]
	best, bestScore := g.moveValue(g.bestMove(n)), int(n.edges[0].score)
	return slices.DeleteFunc(g.ranked(id), func(e edge) bool {
		good, tempting := best-g.moveValue(&e) <= b.margin, e.move == n.shallow || bestScore-int(e.score) <= b.margin
		unanswered := e.child < root && e.reply == rules.NoMove && !decided(int(e.score))
		return unanswered || !all && !good && !tempting
	})
}

// addReply adds one of the opponent's moves, with its answer.
func (b *repertoire) addReply(here turn, id nodeID, e edge, cost int32) {
	m, next := b.describe(id, e), b.play(here, e.move)
	next.at.Comment = valueComment(m, -1)
	if e.child >= root {
		b.addOwnMove(next, e.child, cost+b.graph.nodes[id].stepCost(m.Value))
	} else if e.reply != rules.NoMove {
		b.play(next, e.reply)
	}
}

// addOwnMove adds the best move of a node.
func (b *repertoire) addOwnMove(here turn, id nodeID, cost int32) {
	e := b.graph.bestMove(&b.graph.nodes[id])
	if next := b.play(here, e.move); e.child >= root {
		b.await(next, e.child, cost+plyCharge)
	}
}

func (b *repertoire) await(next turn, id nodeID, cost int32) {
	heap.Push(&b.queue, option{task{Position: -nodeID(len(b.turns))}, id, cost})
	b.turns = append(b.turns, next)
}

func (b *repertoire) play(here turn, m rules.Move) turn {
	b.moves++
	next := turn{at: here.at.Add(m), line: append(slices.Clip(here.line), here.position.Western(m))}
	here.position.Play(m, &next.position)
	return next
}
