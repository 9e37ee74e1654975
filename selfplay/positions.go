package selfplay

import (
	"bytes"
	"context"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// parseStart reads a POSITION from which a game of at most maxPlies can go on.
func parseStart(text string, r rules.Rules, maxPlies int) (*rules.Game, error) {
	game, err := rules.ParseGame(text, r)
	if err != nil {
		return nil, err
	}
	return game, checkStart(game, maxPlies)
}

func checkStart(game *rules.Game, maxPlies int) error {
	switch {
	case game.Result() != rules.Ongoing:
		return input.Errorf("the game is already over there, by %v: give a position with moves left to play", game.Termination())
	case game.Plies() >= maxPlies:
		return input.Errorf("its %d moves already reach max-plies, which is %d: raise that", game.Plies(), maxPlies)
	}
	return nil
}

// parsePositions reads a list in any form that a record.Reader takes, and returns each
// POSITION in canonical form. A record gives one for each variation that leaves moves to play.
func parsePositions(name string, data []byte, r rules.Rules, maxPlies int) ([]string, error) {
	var positions []string
	reader := record.Reader{Name: name, Rules: &r, IgnoreRules: true}
	err := reader.Read(context.Background(), bytes.NewReader(data), func(e record.Entry) error {
		before := len(positions)
		add := func(game *rules.Game) error {
			if checkStart(game, maxPlies) == nil {
				positions = append(positions, game.String())
			}
			return nil
		}
		if e.Record == nil {
			_ = add(e.Game) // it never fails
		} else if err := e.Record.Lines(add); err != nil {
			return err
		}
		if len(positions) == before {
			return input.Errorf("%s, line %d: %w", name, e.Line, checkStart(e.Game, maxPlies))
		}
		return nil
	})
	if err == nil && len(positions) == 0 {
		err = input.Errorf("%s holds no positions: write one a line, as an SFEN or as \"startpos moves 7g7f\"", name)
	}
	return positions, err
}
