package sample

import "github.com/onekingshogi/oneking/rules"

// Position is one position of the sources, whether or not the filters keep it.
type Position struct {
	*rules.Position
	// Source is the path of its dataset or table, and Game its game's index there.
	// For a table that is the row's group.
	Source string
	Game   int64
	Ply    int        // −1 if unknown
	Move   rules.Move // the move played, or rules.NoMove

	Score, Outcome       int // for the side to move
	HasScore, HasOutcome bool
	// Forced says that the score announces a forced result.
	Forced bool
	// Kept says that the filters keep it.
	Kept bool
}

// Parts returns the number of parts, which can be read at the same time.
func (s *Set) Parts() int { return len(s.parts) }

// Walk visits every position of one part, in order. A Position is valid only during the call.
func (s *Set) Walk(part int, visit func(*Position)) error {
	var p Position
	return s.parts[part](everyKey, func(q *sequence) {
		for i := range q.rows {
			r := &q.rows[i]
			p = Position{
				Position: &r.position, Source: q.source, Game: q.game, Ply: r.ply, Move: r.move,
				Score: r.score, Outcome: r.outcome, HasScore: r.hasScore, HasOutcome: r.hasOutcome,
				Forced: r.isMate(), Kept: s.skipReason(r) == kept,
			}
			visit(&p)
		}
	})
}
