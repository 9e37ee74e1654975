package theory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/rules"
)

// Name returns the theory's folder, or "built-in".
func (t *Theory) Name() string { return t.name }

// Spec returns what the theory was grown with.
func (t *Theory) Spec() Spec { return t.manifest.Spec }

// Positions returns how many positions have been searched.
func (t *Theory) Positions() int { return len(t.graph.nodes) }

// Start returns a new game at the theory's start.
func (t *Theory) Start() *rules.Game { return t.graph.start.Clone() }

// Hash identifies the theory's content.
func (t *Theory) Hash() string {
	var text strings.Builder
	fmt.Fprintln(&text, t.manifest.Spec.Rules, t.manifest.Spec.Start)
	for _, s := range t.manifest.Shards {
		fmt.Fprintln(&text, s.SearchesHash, s.MovesHash)
	}
	return checksum([]byte(text.String()))
}

// History returns how the start's value and best move changed as the theory grew. The last is the present.
func (t *Theory) History() []Milestone {
	now := t.graph.milestone()
	earlier := slices.DeleteFunc(slices.Clone(t.manifest.History), func(m Milestone) bool { return m.Positions == now.Positions })
	return append(earlier, now)
}

// Entry is what a theory knows about a position.
type Entry struct {
	// Low and High bound the 90% range of Value. It mirrors that of a move that leads here.
	Value, Low, High int
	// Depth is that of the position's own search.
	Depth int
	// Moves holds the listed moves, best first. At the start they are all the legal ones.
	Moves []Move
	// Rest is the most that the other legal moves scored. It is nil if there are none.
	Rest *int
}

// Move is a listed move.
type Move struct {
	Move  rules.Move
	Value int
	// Low and High bound a 90% range: nine times in ten, the value is still within it when the
	// theory has grown to four times its size. Both equal a value that is a win or a loss.
	Low, High int
	// Support counts the searched positions on Line, which carries the value.
	Support int
	// Checked says that the end of Line was searched further, and the value held. A value
	// without it may rest on one wrong leaf, so no trap, mark or finding should quote it.
	Checked bool
	// Line is the move and the best play after it.
	Line []rules.Move
	// Searched says that the position after the move is in the theory. If not, the
	// value comes from the search of the position before it.
	Searched bool
	// Positions counts those searched after the move, by any order of moves. Most lie under side
	// lines, so it is no measure of trust. Only Explore sets it.
	Positions int
}

// SearchedLine returns Line as far as its positions were searched, and at least the move.
// A line that wins or loses is whole.
func (m Move) SearchedLine() []rules.Move {
	if decided(m.Value) {
		return m.Line
	}
	return m.Line[:max(1, m.Support)]
}

// Probe returns the entry of a game's current position. It finds none if the game
// is over, or is played under other rules. The first call works out the whole theory's ranges.
func (t *Theory) Probe(game *rules.Game) (Entry, bool) {
	id, found := t.find(game)
	if !found {
		return Entry{}, false
	}
	g, n := t.graph, &t.graph.nodes[id]
	entry := Entry{Value: int(n.value), Depth: int(n.depth)}
	entry.Low, entry.High = t.ranges().ofNode(id)
	if n.rest != noRest {
		entry.Rest = new(int(n.rest))
	}
	for _, e := range g.ranked(id) {
		entry.Moves = append(entry.Moves, t.describe(id, e))
	}
	return entry, true
}

// describe returns what the theory knows of a move from a node.
func (t *Theory) describe(from nodeID, e edge) Move {
	m := t.graph.describeLine(from, e)
	m.Low, m.High = t.ranges().ofMove(&e)
	return m
}

// describeLine is describe without the range.
func (g *graph) describeLine(from nodeID, e edge) Move {
	b := g.backingOf(from, &e)
	return Move{Move: e.move, Value: g.moveValue(&e), Support: b.searches, Checked: b.holds(checkedSearches), Line: g.mainLine(from, e), Searched: e.child >= root}
}

func (t *Theory) find(game *rules.Game) (nodeID, bool) {
	if game.Result() != rules.Ongoing || game.Position().Rules() != t.manifest.Spec.Rules {
		return 0, false
	}
	return t.graph.lookUp(game)
}

// Explore is Probe with the count of positions below each move, which takes time
// in proportion to them.
func (t *Theory) Explore(game *rules.Game) (Entry, bool) {
	entry, found := t.Probe(game)
	id, _ := t.find(game)
	seen := make([]bool, len(t.graph.nodes))
	for i, m := range entry.Moves {
		if m.Searched {
			seen[id] = true // a line that comes back here is not below the move
			entry.Moves[i].Positions = len(t.graph.reachable(t.graph.nodes[id].find(m.Move).child, seen))
		}
	}
	return entry, found
}

// Choose returns a move to play in a game, for an engine that follows the theory.
// It picks, by the random number given, among the moves within margin of the best.
// It leaves repetitions to a search: it returns no move in a position that has stood
// before in this game, and none that leads to such a position. The move has no
// range, since an engine's clock cannot wait for a large theory's.
func (t *Theory) Choose(game *rules.Game, margin int, random uint64) (Move, bool) {
	id, found := t.find(game)
	if !found {
		return Move{}, false
	}
	for ply := range game.Plies() {
		if key, _ := game.History(ply); key == game.Position().Key() {
			return Move{}, false
		}
	}
	g, value := t.graph, int(t.graph.nodes[id].value)
	if decided(value) {
		margin = 0
	}
	near := slices.DeleteFunc(g.ranked(id), func(e edge) bool { return g.moveValue(&e) < value-margin || recurs(game, e.move) })
	if len(near) == 0 {
		return Move{}, false
	}
	return g.describeLine(id, near[random%uint64(len(near))]), true
}
