package openings

import (
	"cmp"
	"slices"

	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

const (
	trapPlies    = 20
	minTrapGames = 3
	maxTraps     = 20
)

// Trap is an early move that is often played, and after which the opponent wins
// by force: the engine announced it, or mated at once. The player had not seen a
// loss coming before the move. A trap from a theory is instead a move that a shallow
// search prefers and the theory refutes.
type Trap struct {
	Line    string `json:"line"` // POSITION text of the position before the move
	Move    string `json:"move"`
	Ply     int    `json:"ply"`     // of the move, from 1
	Games   int    `json:"games"`   // that played the move
	Random  int    `json:"random"`  // those in which it was not the player's choice
	Reached int    `json:"reached"` // games that came to the position
	// Refutation is the rest of the game Example, the quickest win after the move.
	Refutation []string `json:"refutation"`
	Example    int      `json:"example"`
	// Theory is set for a trap from a theory. Its Refutation is then the theory's best
	// play, and Example is -1.
	Theory *TrapValues `json:"theory,omitempty"`
}

// TrapValues are a theory's values of a trap and of the Best move, for the side that plays them.
type TrapValues struct {
	Value     int    `json:"value"`
	Low       int    `json:"low"` // Low and High bound the 90% range of Value
	High      int    `json:"high"`
	Best      string `json:"best"`
	BestValue int    `json:"best_value"`
	// Proved says that the solver has proved that the move loses.
	Proved bool `json:"proved"`
}

// Traps returns up to 20 moves of the first 20 plies that lost by force in three
// games or more, and in most of those that played them. The ones that players
// chose most often come first.
func (t *Tree) Traps() []Trap { return append([]Trap{}, t.traps...) }

func (t *Tree) findTrap(visits []visit, mover rules.Color, reached int) {
	if len(visits) < minTrapGames || earliest(visits).ply >= trapPlies {
		return
	}
	lost := slices.DeleteFunc(slices.Clone(visits), func(v visit) bool { return !t.losesByForce(v, mover) })
	if len(lost) < minTrapGames || 2*len(lost) <= len(visits) {
		return
	}
	rest := func(v visit) []rules.Move { return t.games[v.game].Moves[v.ply+1:] }
	v := slices.MinFunc(lost, func(x, y visit) int {
		return cmp.Or(cmp.Compare(len(rest(x)), len(rest(y))), cmp.Compare(x.ply, y.ply))
	})
	t.traps = append(t.traps, Trap{
		Line: replay.PositionText(&t.games[v.game], int(v.ply)), Move: v.move.String(), Ply: int(v.ply) + 1,
		Games: len(visits), Random: len(visits) - t.countChosen(visits), Reached: reached,
		Refutation: replay.USIMoves(rest(v)), Example: int(v.game),
	})
}

// losesByForce reports whether a visit's move turned the game into a forced loss.
func (t *Tree) losesByForce(v visit, mover rules.Color) bool {
	g, ply := &t.games[v.game], int(v.ply)
	if g.Result.Outcome(mover) >= 0 || len(g.Moves) < ply+2 {
		return false
	}
	if before, _ := replay.Score(g, ply); engine.IsMate(before) && before < 0 {
		return false
	}
	after, _ := replay.Score(g, ply+1)
	mated := g.Termination == rules.Checkmate || g.Termination == rules.Stalemate
	return engine.IsMate(after) && after > 0 || mated && len(g.Moves) == ply+2
}

func (t *Tree) rankTraps() {
	slices.SortStableFunc(t.traps, func(x, y Trap) int {
		return cmp.Or(cmp.Compare(y.Games-y.Random, x.Games-x.Random), cmp.Compare(y.Games, x.Games), cmp.Compare(x.Ply, y.Ply))
	})
	t.traps = slices.Clone(t.traps[:min(maxTraps, len(t.traps))])
}
