package dataset

import (
	"fmt"
	"hash/fnv"
	"math"

	"github.com/onekingshogi/oneking/rules"
)

// NoScore stands in Game.Scores for a move before which nothing was searched.
const NoScore = math.MinInt16

// A Game is one whole game.
type Game struct {
	// Index is the game's number in its dataset, from 0.
	Index int
	// Start is the SFEN of the position before the first move.
	Start string
	Moves []rules.Move
	// OpeningPlies counts the leading moves that the opening policy chose.
	OpeningPlies int
	// RandomPlies counts the leading moves that were not the engine's choice:
	// random ones, and those of the start position, a file or a book.
	RandomPlies int
	// Result is Draw for a game that was stopped at the ply limit.
	Result      rules.Result
	Termination rules.Termination
	// Scores has, for each move, the best line's score for the side about to
	// play it, or NoScore. Depths has that search's depth, or 0 beside NoScore.
	// A writer may leave either nil; a reader always fills both.
	Scores []int16
	Depths []uint8
}

// SideOfA returns the side that player A had, if the game is from a match:
// Sente in game 2k, and Gote in game 2k+1, which has the same opening.
func (g *Game) SideOfA() rules.Color {
	if g.Index%2 == 0 {
		return rules.Sente
	}
	return rules.Gote
}

// A replayer replays stored games, one after another, without allocating.
type replayer struct {
	rules rules.Rules
	game  *rules.Game
	sfen  string // of start
	start rules.Position
}

// replay checks g against the rules, and calls visit with the position before each move.
func (r *replayer) replay(g *Game, visit func(ply int, p *rules.Position) error) error {
	if err := r.begin(g); err != nil {
		return fmt.Errorf("game %d: %w", g.Index, err)
	}
	for ply, m := range g.Moves {
		if err := visit(ply, r.game.Position()); err != nil {
			return fmt.Errorf("game %d, ply %d: %w", g.Index, ply, err)
		}
		if err := r.game.Play(m); err != nil {
			return fmt.Errorf("game %d: %w", g.Index, err)
		}
	}
	if err := r.game.CheckEnding(rules.Ending{Result: g.Result, Termination: g.Termination}); err != nil {
		return fmt.Errorf("game %d: %w", g.Index, err)
	}
	return nil
}

func (r *replayer) begin(g *Game) error {
	if err := g.checkCounts(); err != nil {
		return err
	}
	if r.game == nil || g.Start != r.sfen {
		start, err := rules.ParseSFEN(g.Start, r.rules)
		if err != nil {
			return err
		}
		r.sfen, r.start = g.Start, start
	}
	if r.game == nil {
		r.game = rules.NewGame(r.start)
	}
	r.game.Reset(r.start)
	return nil
}

func (g *Game) checkCounts() error {
	plies := len(g.Moves)
	if g.Scores != nil && len(g.Scores) != plies || g.Depths != nil && len(g.Depths) != plies {
		return fmt.Errorf("%d moves have %d scores and %d depths", plies, len(g.Scores), len(g.Depths))
	}
	if min(g.OpeningPlies, g.RandomPlies) < 0 || max(g.OpeningPlies, g.RandomPlies) > plies {
		return fmt.Errorf("%d moves cannot have %d opening plies and %d random ones", plies, g.OpeningPlies, g.RandomPlies)
	}
	return nil
}

// Check replays games under the rules. Games that pass can be stored.
func Check(r rules.Rules, games []Game) error {
	replayer := replayer{rules: r}
	for i := range games {
		if err := replayer.replay(&games[i], func(int, *rules.Position) error { return nil }); err != nil {
			return err
		}
	}
	return nil
}

// Line identifies the game's opening line: its start and its opening plies.
func (g *Game) Line() uint64 {
	text := []byte(g.Start + "\n")
	for _, m := range g.Moves[:min(g.OpeningPlies, len(g.Moves))] {
		text = append(text, m.String()...)
	}
	h := fnv.New64a()
	_, _ = h.Write(text) // a hash takes every write
	return h.Sum64()
}
