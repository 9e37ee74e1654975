package selfplay

import (
	"cmp"
	"context"
	"math"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/selfplay/usi"
)

// moveChoice is a player's move, with what the search behind it found.
type moveChoice struct {
	move  rules.Move // rules.NoMove resigns
	score int16
	depth uint8
	nodes int64
}

// player is a running instance of a Player. Each gameRunner has its own.
type player interface {
	newGame(ctx context.Context) error
	// choose fails with a *usi.Forfeit if the player has lost by a fault. The clocks
	// are Sente's and Gote's, or nil if this player has none. Vary, if set, draws the node limit.
	choose(ctx context.Context, game *rules.Game, clocks *[2]engine.Clock, vary *randomSource) (moveChoice, error)
	gameOver(outcome int)
	close()
}

func startPlayer(ctx context.Context, p Player, r rules.Rules) (player, error) {
	if p.Command != "" {
		client, err := usi.Start(ctx, usi.ClientOptions{Command: p.Command, Rules: r, Grace: p.Grace, Values: p.Options})
		return &usiPlayer{client, p.Limits.search()}, err
	}
	hashKB := engine.HashFor(p.Limits.cost())
	if p.Limits.timed() {
		hashKB = engine.HashFor(0) // the size that it has as a USI engine, so that timed matches between builds are fair
	}
	e, err := engine.New(engine.Options{Weights: p.Weights, HashKB: cmp.Or(p.HashMB<<10, hashKB), Params: p.Params, Threads: p.Threads})
	return &enginePlayer{e, p.Limits.search(), p.Theory}, err
}

// enginePlayer is our engine, in this process.
type enginePlayer struct {
	engine *engine.Engine
	limits engine.Limits
	theory *theory.Theory // may be nil
}

func (p *enginePlayer) newGame(context.Context) error {
	p.engine.NewGame()
	return nil
}

func (p *enginePlayer) choose(ctx context.Context, game *rules.Game, clocks *[2]engine.Clock, vary *randomSource) (moveChoice, error) {
	if p.theory != nil {
		if known, found := p.theory.Choose(game, 0, 0); found {
			return moveChoice{move: known.Move, score: dataset.NoScore}, nil
		}
	}
	limits := vary.limits(p.limits)
	if clocks != nil {
		limits.SoftTime, limits.Time = engine.Budget(clocks[game.Position().Side()])
	}
	result := p.engine.Search(ctx, game, limits)
	return choiceOf(result.Lines[0].Moves[0], result), ctx.Err()
}

func (p *enginePlayer) sample(ctx context.Context, game *rules.Game, o Opening, rng randomSource) (moveChoice, error) {
	return choiceOf(o.sample(ctx, p.engine, game, p.limits, rng)), ctx.Err()
}

func (p *enginePlayer) gameOver(int) {}
func (p *enginePlayer) close()       {}

// choiceOf gives the move the best line's score, which is the position's value
// even if sampling chose another line.
func choiceOf(move rules.Move, r engine.Result) moveChoice {
	return moveChoice{move, int16(r.Lines[0].Score), uint8(min(r.Depth, math.MaxUint8)), r.Nodes}
}

// usiPlayer is a USI engine in a child process.
type usiPlayer struct {
	client *usi.Client
	limits engine.Limits
}

func (p *usiPlayer) newGame(ctx context.Context) error { return p.client.NewGame(ctx) }
func (p *usiPlayer) gameOver(outcome int)              { p.client.GameOver(outcome) }
func (p *usiPlayer) close()                            { p.client.Close() }

func (p *usiPlayer) choose(ctx context.Context, game *rules.Game, clocks *[2]engine.Clock, vary *randomSource) (c moveChoice, err error) {
	var reply usi.Reply
	if clocks != nil {
		reply, err = p.client.GoOnClock(ctx, game, vary.limits(p.limits), *clocks)
	} else {
		reply, err = p.client.Go(ctx, game, vary.limits(p.limits))
	}
	c = moveChoice{move: reply.Move, score: dataset.NoScore, nodes: reply.Nodes}
	if reply.HasScore {
		c.score, c.depth = int16(reply.Score), uint8(reply.Depth)
	}
	return c, err
}
