package theory

import (
	"fmt"
	"io"

	"github.com/onekingshogi/oneking/rules/record"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// ValueText writes a value for people.
func ValueText(value int) string {
	switch {
	case value == Won:
		return "wins (judged)"
	case value == -Won:
		return "loses (judged)"
	case value > Won:
		return fmt.Sprintf("wins in %d", engine.Mate-value)
	case value < -Won:
		return fmt.Sprintf("loses in %d", engine.Mate+value)
	}
	return fmt.Sprintf("%+d", value)
}

// RangeText writes a value's range for people. It is empty for a win or a loss.
func RangeText(low, high int) string {
	if decided(low) {
		return ""
	}
	return fmt.Sprintf("%+d to %+d", low, high)
}

// writeRepertoire writes a record of the lines within a margin, the best first,
// and then the main line of every other first move.
func (t *Theory) writeRepertoire(w io.Writer, margin int) error {
	r := record.New(t.graph.start)
	r.Root.Comment = fmt.Sprintf("From a theory of %d positions, searched at %d nodes each. Neither player gives away more than %d along a line, "+
		"but by the first move. A value is for the player who made the move.", t.Positions(), t.Spec().Nodes, margin)
	start := r.Root.Add(t.graph.start.Moves()...)
	for _, line := range t.Lines(margin) {
		start.Add(line...)
	}
	for _, e := range t.graph.ranked(root) {
		start.Add(t.graph.mainLine(root, e)...)
	}
	t.graph.annotate(start, root)
	text, err := r.Encode()
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

// annotate writes each move's value as its comment, wherever the record branches below a node.
func (g *graph) annotate(at *record.Node, id nodeID) {
	for _, child := range at.Children {
		e := g.nodes[id].find(child.Move)
		if len(at.Children) > 1 {
			child.Comment = ValueText(g.moveValue(e))
		}
		if e.child >= root {
			g.annotate(child, e.child)
		}
	}
}
