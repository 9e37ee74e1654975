package selfplay

import (
	"context"
	"math"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/usi"
)

// choice is a player's move, with what the search behind it found.
type choice struct {
	move  rules.Move // rules.NoMove resigns
	score int16
	depth uint8
	nodes int64
}

// seat is one worker's instance of a player.
type seat interface {
	newGame(ctx context.Context) error
	// choose fails with a *usi.Forfeit if the player has lost by a fault.
	choose(ctx context.Context, game *rules.Game) (choice, error)
	gameOver(outcome int)
	close()
}

func newSeat(ctx context.Context, p Player, r rules.Rules) (seat, error) {
	if p.Command != "" {
		client, err := usi.Start(ctx, usi.ClientOptions{Command: p.Command, Rules: r, Grace: p.Grace})
		return &outsideSeat{client, p.Limits.search()}, err
	}
	hashKB := engine.HashFor(p.Limits.cost())
	if p.Limits.MoveTime > 0 {
		hashKB = engine.HashFor(0) // what it has as a USI engine, so that timed matches between builds are even
	}
	e, err := engine.New(engine.Options{Weights: p.Weights, HashKB: hashKB})
	return &ownSeat{e, p.Limits.search()}, err
}

// ownSeat is our engine, in this process.
type ownSeat struct {
	engine *engine.Engine
	limits engine.Limits
}

func (s *ownSeat) newGame(context.Context) error {
	s.engine.NewGame()
	return nil
}

func (s *ownSeat) choose(ctx context.Context, game *rules.Game) (choice, error) {
	result := s.engine.Search(ctx, game, s.limits)
	return searched(result.Lines[0].Moves[0], result), ctx.Err()
}

func (s *ownSeat) sample(ctx context.Context, game *rules.Game, o Opening, d dice) (choice, error) {
	return searched(o.sample(ctx, s.engine, game, s.limits, d)), ctx.Err()
}

func (s *ownSeat) gameOver(int) {}
func (s *ownSeat) close()       {}

// searched gives the move the best line's score, which is the position's value
// even if sampling chose another line.
func searched(move rules.Move, r engine.Result) choice {
	return choice{move, int16(r.Lines[0].Score), uint8(min(r.Depth, math.MaxUint8)), r.Nodes}
}

// outsideSeat is a USI engine in a child process.
type outsideSeat struct {
	client *usi.Client
	limits engine.Limits
}

func (s *outsideSeat) newGame(ctx context.Context) error { return s.client.NewGame(ctx) }
func (s *outsideSeat) gameOver(outcome int)              { s.client.GameOver(outcome) }
func (s *outsideSeat) close()                            { s.client.Close() }

func (s *outsideSeat) choose(ctx context.Context, game *rules.Game) (choice, error) {
	reply, err := s.client.Go(ctx, game, s.limits)
	c := choice{move: reply.Move, score: dataset.NoScore, nodes: reply.Nodes}
	if reply.HasScore {
		c.score, c.depth = int16(reply.Score), uint8(reply.Depth)
	}
	return c, err
}
