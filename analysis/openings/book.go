package openings

import (
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory/book"
)

// Book makes a book of the moves that players chose in at least minGames games.
// Moves that they did not choose count for nothing, and a move that loses by
// force is left out. A move's value is its minimax value, or 0 if it has none.
// A book without moves is an error.
func (t *Tree) Book(minGames int) (*book.Book, error) {
	b, minGames := book.New(t.rules), max(1, minGames)
	for _, visits := range t.frequent(minGames) {
		ply := earliest(visits).ply
		for _, played := range byMove(visits) {
			if t.countChosen(played) < minGames {
				continue
			}
			// Take the position from a game that played the move, so that no ko ban forbids it.
			p := t.position(earliest(played), 0)
			entry := t.bookEntry(played, p.Side(), ply)
			if engine.IsMate(entry.Value) && entry.Value < 0 {
				continue
			}
			if err := b.Add(p, entry); err != nil {
				return nil, err
			}
		}
	}
	if b.Len() == 0 {
		return nil, input.Errorf("no move was chosen in %s or more (random opening plies do not count): lower --min-games, or play more games with --opening sampled", words.Count(minGames, "game"))
	}
	return b, nil
}

func (t *Tree) bookEntry(visits []visit, mover rules.Color, ply uint16) book.Entry {
	to := t.position(visits[0], 1).Key()
	e := book.Entry{Move: visits[0].move, Count: t.countChosen(visits)}
	e.Value, _ = t.moveValue(t.scores(visits, mover), to, ply)
	var replies []visit
	for _, v := range visits {
		g, next := &t.games[v.game], int(v.ply)+1
		if int(v.ply) < len(g.Depths) {
			e.Depth = max(e.Depth, int(g.Depths[v.ply]))
		}
		if next < len(g.Moves) && next >= t.firstChosen(v.game) {
			replies = append(replies, visit{move: g.Moves[next]})
		}
	}
	if len(replies) > 0 {
		e.Ponder = byMove(replies)[0][0].move
	}
	return e
}
