package selfplay

import (
	"bytes"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
)

// parseStart reads a POSITION from which a game of at most maxPlies can go on.
func parseStart(text string, r rules.Rules, maxPlies int) (*rules.Game, error) {
	game, err := rules.ParseGame(text, r)
	switch {
	case err != nil:
		return nil, err
	case game.Result() != rules.Ongoing:
		return nil, input.Errorf("the game is already over there, by %v: give a position with moves left to play", game.Termination())
	case game.Plies() >= maxPlies:
		return nil, input.Errorf("its %d moves already reach max-plies, which is %d: raise that", game.Plies(), maxPlies)
	}
	return game, nil
}

// parsePositions reads one POSITION per line, and returns each in canonical form.
func parsePositions(name string, data []byte, r rules.Rules, maxPlies int) ([]string, error) {
	var positions []string
	err := input.Lines(name, bytes.NewReader(data), func(number int, line string) error {
		if line, _, _ = strings.Cut(line, "#"); strings.TrimSpace(line) == "" {
			return nil
		}
		game, err := parseStart(line, r, maxPlies)
		if err != nil {
			return input.Errorf("%s, line %d: %w", name, number, err)
		}
		positions = append(positions, game.String())
		return nil
	})
	if err == nil && len(positions) == 0 {
		err = input.Errorf("%s holds no positions: write one a line, as an SFEN or as \"startpos moves 7g7f\"", name)
	}
	return positions, err
}
