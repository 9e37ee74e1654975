package gametext

import (
	"context"
	"io"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// Read calls visit for each valid game of a list, numbered from 0. Visit may keep the
// game. Of a record, the game is its main line. Reader.BadGame must be set.
func Read(ctx context.Context, reader *record.Reader, list io.Reader, visit func(index int, g Game) error) error {
	games := 0
	return reader.Read(ctx, list, func(e record.Entry) error {
		g := Game{Start: e.Game.Start().SFEN(), Moves: e.Game.Moves(), Result: e.Ending.Result, Termination: e.Ending.Termination}
		if g.Result == rules.Ongoing {
			if len(g.Moves) == 0 {
				return reader.BadGame(input.Errorf("%s, line %d: this is a position, with no moves and no result", reader.Name, e.Line))
			}
			g.Result, g.Termination, g.NoResult = rules.Draw, rules.MaxPlies, true
		}
		games++
		return visit(games-1, g)
	})
}
