package record

import (
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// Limits on one record.
const (
	MaxBytes   = 16 << 20
	maxMoves   = 500_000 // in all its lines together
	maxNesting = 1000    // of variations within variations
)

// BoardMoves is the most moves of a record that the board opens: what a page can list and a browser can store.
const BoardMoves = 20_000

// A Record is a start position and a tree of legal moves from it.
type Record struct {
	// Start also holds the rules.
	Start rules.Position
	// Tags holds what else is known, such as the players' names. Rules, Start, Result and
	// Termination are not among them.
	Tags []Tag
	// Root stands for the start position. It has no Move. Its Before precedes the tags,
	// and its Comment the moves.
	Root Node
	// Ending is how the main line ended, or zero if it is unfinished.
	Ending rules.Ending
}

// A Tag is a line such as [Sente "Aya"]. Its name is made of letters, digits, "_" and "-".
type Tag struct{ Name, Value string }

// A Node is a move, and what is said of it.
type Node struct {
	Move rules.Move
	Notes
	// Children are the replies. The first continues the line, and the others are variations.
	Children []*Node
}

// New returns the record of a game's moves, with its ending if they end it.
func New(g *rules.Game) *Record {
	r := &Record{Start: *g.Start(), Ending: rules.Ending{Result: g.Result(), Termination: g.Termination()}}
	r.Root.Add(g.Moves()...)
	return r
}

// Add follows a line of moves from n, and returns its last node. A move that is not in
// the tree yet is added after its siblings. Encode checks that the moves are legal.
func (n *Node) Add(line ...rules.Move) *Node {
	for _, m := range line {
		child := n.Child(m)
		if child == nil {
			child = &Node{Move: m}
			n.Children = append(n.Children, child)
		}
		n = child
	}
	return n
}

// Child returns the reply m, or nil if n has no such reply.
func (n *Node) Child(m rules.Move) *Node {
	if i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Move == m }); i >= 0 {
		return n.Children[i]
	}
	return nil
}

// MainLine returns the nodes of the main line, one for each move.
func (r *Record) MainLine() []*Node {
	var line []*Node
	for n := &r.Root; len(n.Children) > 0; n = n.Children[0] {
		line = append(line, n.Children[0])
	}
	return line
}

// Game plays the main line. It cannot fail for a record that came from Parse.
func (r *Record) Game() (*rules.Game, error) {
	g := rules.NewGame(r.Start)
	for _, n := range r.MainLine() {
		if err := g.Play(n.Move); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// Lines calls visit with the game at the end of each line, the main line first. The game
// is valid only during the call. Lines stops at the first error.
func (r *Record) Lines(visit func(*rules.Game) error) error {
	g := rules.NewGame(r.Start)
	var walk func(n *Node) error
	walk = func(n *Node) error {
		if len(n.Children) == 0 {
			return visit(g)
		}
		here := g.Save()
		for _, child := range n.Children {
			g.Rewind(here)
			if err := g.Play(child.Move); err != nil {
				return err
			}
			if err := walk(child); err != nil {
				return err
			}
		}
		return nil
	}
	return walk(&r.Root)
}
