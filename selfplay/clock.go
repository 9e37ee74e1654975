package selfplay

import (
	"context"
	"fmt"
	"time"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/internal/stopwatch"
	"github.com/onekingshogi/oneking/selfplay/usi"
)

// chooseOnClock asks the side to move for its move, and runs its clock if it has
// one. A move that overruns the clock is a forfeit. Opening plies take no time.
func (g *gameRunner) chooseOnClock(ctx context.Context, s *gameState) (moveChoice, error) {
	side := s.game.Position().Side()
	mover, own := g.players[g.playerOf(s.record.Index, side)], g.clock(s, side)
	if !g.timeControl(s, side).isSet() {
		return g.chooseWithoutClock(ctx, s)
	}
	// USI has no way to say that the opponent has no clock, so it then shows the mover's.
	clocks := [2]engine.Clock{own, own}
	if g.timeControl(s, side.Other()).isSet() {
		clocks[side.Other()] = g.clock(s, side.Other())
	}
	stop := stopwatch.Start()
	c, err := mover.choose(ctx, s.game, &clocks, s.vary)
	took := stop()
	if left := own.Remaining + own.Increment; err == nil && took > left {
		reason := fmt.Sprintf("lost on time: it took %v with %v on its clock", took.Round(time.Microsecond), left.Round(time.Microsecond))
		return c, &usi.Forfeit{Termination: rules.Timeout, Reason: reason}
	}
	s.spent[side] += took - own.Increment
	return c, err
}

// chooseWithoutClock asks the side to move for its move, and tallies how far an
// outside engine overruns its time for each move.
func (g *gameRunner) chooseWithoutClock(ctx context.Context, s *gameState) (moveChoice, error) {
	mover := g.playerOf(s.record.Index, s.game.Position().Side())
	p := &g.job.players[mover]
	if !p.MayOverrun() {
		return g.players[mover].choose(ctx, s.game, nil, s.vary)
	}
	stop := stopwatch.Start()
	c, err := g.players[mover].choose(ctx, s.game, nil, s.vary)
	if took := stop(); err == nil {
		g.job.Overruns.add(mover, p.Limits.MoveTime, took)
	}
	return c, err
}

func (g *gameRunner) timeControl(s *gameState, c rules.Color) TimeControl {
	return g.job.players[g.playerOf(s.record.Index, c)].Limits.Clock
}

func (g *gameRunner) clock(s *gameState, c rules.Color) engine.Clock {
	tc := g.timeControl(s, c)
	return engine.Clock{Remaining: tc.Base - s.spent[c], Increment: tc.Increment}
}
