package openings

import (
	"slices"

	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
)

// MaxExamples is the most games that an [Edge] names.
const MaxExamples = 3

// Node is a position, and what was played from it.
type Node struct {
	Key  uint64 // the position's Key
	SFEN string
	// Line is a shortest way to the position, as POSITION text, and Ply its length.
	Line  string
	Ply   int
	Games int    // that reached it, those that ended there included
	Moves []Edge // the most played first
}

// Edge is a move from a position. Results and values are for the side that
// plays it. Under the ko rule, some ways to the position may forbid the move.
type Edge struct {
	Move  string  `json:"move"`
	To    uint64  `json:"to,string"` // the Key of the position after it
	Games int     `json:"games"`
	Share float64 `json:"share"` // of the games that moved on from the position
	// Random counts the games in which the move was not the player's choice: it
	// was drawn at random, or given by the start, a list or a book.
	Random int `json:"random"`
	// Distinct counts the different continuations. Copies do not narrow Score's
	// interval, which is as wide as that of Effective independent games. For games
	// from a theory, that number comes from their lines.
	Distinct   int     `json:"distinct"`
	Effective  float64 `json:"-"`
	Wins       int     `json:"wins"`
	Draws      int     `json:"draws"` // by the rules, or agreed
	Losses     int     `json:"losses"`
	Unfinished int     `json:"unfinished"`
	// Score counts draws and unfinished games as half.
	Score stats.Estimate `json:"score"`
	// Engine is the mean of the engine's scores for the position after the move,
	// each cut to ±3000. Minimax is backed up from the engine's own choices further
	// down the tree, and may be a mate score. Both are nil if nothing was searched.
	Engine   *int  `json:"engine_score"`
	Minimax  *int  `json:"minimax"`
	Examples []int `json:"examples"` // IDs of up to three games that differ
}

// Root returns the commonest start position. It has no games if the tree has none.
func (t *Tree) Root() Node { return t.Find(t.root) }

// Find returns the position with the given [rules.Position.Key], which has no games if
// none reached it. Its time grows with the games that did, not with the tree.
func (t *Tree) Find(key uint64) Node {
	visits := t.visitsTo(key)
	if len(visits) == 0 {
		return Node{Key: key}
	}
	return t.node(visits)
}

// Top returns up to limit of the most played positions, the root first. Each of
// the others follows by one move from a node before it.
func (t *Tree) Top(limit int) []Node {
	var nodes []Node
	// The frontier is in order of games, so the most played position is last.
	frontier, seen := [][]visit{t.visitsTo(t.root)}, map[uint64]bool{t.root: true}
	for len(nodes) < limit && len(frontier) > 0 && len(t.games) > 0 {
		node := t.node(frontier[len(frontier)-1])
		nodes, frontier = append(nodes, node), frontier[:len(frontier)-1]
		for _, e := range node.Moves {
			if visits := t.visitsTo(e.To); len(visits) > 0 && !seen[e.To] {
				seen[e.To] = true
				at, _ := slices.BinarySearchFunc(frontier, len(visits), func(x []visit, n int) int { return len(x) - n })
				frontier = slices.Insert(frontier, at, visits)
			}
		}
	}
	return nodes
}

func (t *Tree) node(visits []visit) Node {
	first := earliest(visits)
	p, ply := t.position(first, 0), int(first.ply)
	node := Node{Key: first.key, SFEN: p.SFEN(), Line: replay.PositionText(&t.games[first.game], ply), Ply: ply, Games: len(visits)}
	moved := 0
	for _, played := range byMove(visits) {
		node.Moves = append(node.Moves, t.edge(played, p.Side(), first.ply))
		moved += len(played)
	}
	for i := range node.Moves {
		node.Moves[i].Share = float64(node.Moves[i].Games) / float64(moved)
	}
	return node
}

// edge sums up the visits that played one move from a position first seen at ply.
func (t *Tree) edge(visits []visit, mover rules.Color, ply uint16) Edge {
	e := Edge{
		Move: visits[0].move.String(), To: t.position(visits[0], 1).Key(),
		Games: len(visits), Random: len(visits) - t.countChosen(visits),
	}
	ids, shown := make([]uint64, len(visits)), make([]uint64, 0, MaxExamples)
	for i, v := range visits {
		g := &t.games[v.game]
		ids[i] = uint64(replay.Continuation(g, int(v.ply)))
		if len(shown) < MaxExamples && !slices.Contains(shown, ids[i]) {
			shown, e.Examples = append(shown, ids[i]), append(e.Examples, int(v.game))
		}
		switch outcome := g.Result.Outcome(mover); {
		case outcome > 0:
			e.Wins++
		case outcome < 0:
			e.Losses++
		case g.Termination == rules.MaxPlies:
			e.Unfinished++
		default:
			e.Draws++
		}
	}
	e.Distinct, e.Effective = stats.Effective(ids)
	if t.lines != nil {
		e.Effective = t.effectiveByLine(visits)
	}
	e.Score = stats.Score(e.Wins, e.Draws+e.Unfinished, e.Losses, e.Effective)
	scores := t.scores(visits, mover)
	if scores.count > 0 {
		e.Engine = new(scores.mean())
	}
	if value, known := t.moveValue(scores, e.To, ply); known {
		e.Minimax = &value
	}
	return e
}

// effectiveByLine returns how many independent games the visits' results are worth.
func (t *Tree) effectiveByLine(visits []visit) float64 {
	var results stats.Lines
	for _, v := range visits {
		results.Add(t.lines[v.game], 1+t.games[v.game].Result.Outcome(rules.Sente), 1)
	}
	return results.Effective()
}
