package board

import (
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/rules"
)

// Line is a start position and the moves from it.
type Line struct {
	Start  string  `json:"start"`  // POSITION text without moves
	Frames []Frame `json:"frames"` // the start, then one for each move
}

// LineOf describes the moves of a game.
func LineOf(g *rules.Game) Line {
	replay := rules.NewGame(*g.Start())
	line := Line{Start: replay.String(), Frames: []Frame{Now(replay)}}
	line.Frames = append(line.Frames, Follow(replay, g.Moves())...)
	return line
}

// Game is a stored game.
type Game struct {
	Line
	Index int `json:"index"`
	// Plies is the game's whole length, of which Frames may hold only the first part.
	Plies       int    `json:"plies"`
	RandomPlies int    `json:"random_plies"`
	Scores      []*int `json:"scores"` // of each frame that a move follows; nil if not searched
	Result      string `json:"result"`
	Termination string `json:"termination"`
}

// GameOf describes a stored game, up to maxPlies of it.
func GameOf(stored openings.Game, r rules.Rules, maxPlies int) (Game, error) {
	moves := stored.Moves[:min(maxPlies, len(stored.Moves))]
	played, err := rules.ParseGame(stored.Start+" moves "+strings.Join(moves, " "), r)
	if err != nil {
		return Game{}, fmt.Errorf("game %d: %w", stored.Index, err)
	}
	g := Game{
		Line: LineOf(played), Index: stored.Index, Plies: len(stored.Moves), RandomPlies: stored.RandomPlies,
		Scores: make([]*int, len(moves)), Result: stored.Result, Termination: stored.Termination,
	}
	side := played.Start().Side()
	for ply := range moves {
		g.Scores[ply], side = knownForSente(stored.Scores[ply], side), side.Other()
	}
	return g, nil
}

func knownForSente(score *int, side rules.Color) *int {
	if score == nil {
		return nil
	}
	return new(ForSente(*score, side))
}
