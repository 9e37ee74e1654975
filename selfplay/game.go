package selfplay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/usi"
)

// gameRunner plays a job's games one after another, on one goroutine.
type gameRunner struct {
	job     *Job
	players []player // one for each of the job's players
}

// gameState is a game in progress.
type gameState struct {
	game   *rules.Game
	record dataset.Game
	nodes  int64
	notes  []string
	spent  [2]time.Duration // by colour, less the increments so far
	// vary, if set, draws each move's node limit.
	vary *randomSource
}

// startPlayers starts the engines that are not yet running, and tells all of a new game.
func (g *gameRunner) startPlayers(ctx context.Context) error {
	for _, p := range g.job.players[len(g.players):] {
		started, err := startPlayer(ctx, p, g.job.setup.Rules)
		if err != nil {
			return err
		}
		g.players = append(g.players, started)
	}
	for _, p := range g.players {
		if err := p.newGame(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (g *gameRunner) close() {
	for _, p := range g.players {
		p.close()
	}
}

// playerOf returns which of the job's players has a colour in a game.
func (g *gameRunner) playerOf(index int, c rules.Color) int { return (index + int(c)) % len(g.players) }

// play plays a game to its end. Every game of the product is played here.
func (g *gameRunner) play(ctx context.Context, index int) (*gameState, error) {
	if err := g.startPlayers(ctx); err != nil {
		return nil, err
	}
	s, err := g.playOpening(ctx, index)
	if err == nil && g.job.setup.Vary && s.vary == nil {
		s.vary = new(newRandomSource(DeriveSeed(*g.job.setup.Seed, "limits"), index))
	}
	for err == nil && s.record.Result == rules.Ongoing && g.job.continues(s.game) {
		err = g.playMove(ctx, s)
	}
	if err != nil {
		return nil, err
	}
	s.finish()
	for _, c := range []rules.Color{rules.Sente, rules.Gote} {
		g.players[g.playerOf(index, c)].gameOver(s.record.Result.Outcome(c))
	}
	return s, nil
}

// playOpening plays a game's opening.
func (g *gameRunner) playOpening(ctx context.Context, index int) (*gameState, error) {
	if g.job.repeatsStarts() {
		return g.job.startOnLine(index)
	}
	if g.job.paired != nil {
		game, err := g.job.pairOpening(ctx, index/2)
		if err != nil {
			return nil, err
		}
		return newGameState(index, game), nil
	}
	rng := newRandomSource(*g.job.setup.Seed, index)
	game, err := g.job.selfPlayOpening(index, rng)
	if err != nil {
		return nil, err
	}
	s, own := newGameState(index, game), g.players[0].(*enginePlayer)
	for _, sampled := g.job.setup.Opening.plies(); err == nil && sampled > 0 && g.job.continues(game); sampled-- {
		var c moveChoice
		if c, err = own.sample(ctx, game, g.job.setup.Opening, rng); err == nil {
			err = s.add(c)
		}
	}
	s.record.OpeningPlies = game.Plies()
	return s, err
}

// playMove has the side to move play, resign or forfeit.
func (g *gameRunner) playMove(ctx context.Context, s *gameState) error {
	side := s.game.Position().Side()
	mover := g.playerOf(s.record.Index, side)
	c, err := g.chooseOnClock(ctx, s)
	switch forfeit, isForfeit := errors.AsType[*usi.Forfeit](err); {
	case isForfeit:
		s.record.Result, s.record.Termination = rules.Win(side.Other()), forfeit.Termination
		s.notes = append(s.notes, fmt.Sprintf("game %d: %c forfeits, since %v", s.record.Index, 'A'+mover, forfeit))
	case err != nil:
		return err
	case c.move == rules.NoMove:
		s.record.Result, s.record.Termination = rules.Win(side.Other()), rules.Resignation
	default:
		return s.add(c)
	}
	return nil
}

// newGameState starts a game's record. The moves so far were not searched, so they have no scores.
func newGameState(index int, game *rules.Game) *gameState {
	given := game.Plies()
	s := &gameState{game: game, record: dataset.Game{
		Index: index, Start: game.Start().SFEN(), OpeningPlies: given, RandomPlies: given,
		Scores: make([]int16, given, given+2*pliesPerGame), Depths: make([]uint8, given, given+2*pliesPerGame),
	}}
	for i := range given {
		s.record.Scores[i] = dataset.NoScore
	}
	return s
}

func (s *gameState) add(c moveChoice) error {
	s.record.Scores, s.record.Depths = append(s.record.Scores, c.score), append(s.record.Depths, c.depth)
	s.nodes += c.nodes
	return s.game.Play(c.move)
}

func (s *gameState) finish() {
	r := &s.record
	r.Moves = slices.Clone(s.game.Moves())
	if r.Result == rules.Ongoing {
		r.Result, r.Termination = s.game.Result(), s.game.Termination()
	}
	if r.Result == rules.Ongoing {
		r.Result, r.Termination = rules.Draw, rules.MaxPlies
	}
}
