package usi

import (
	"context"
	"fmt"
	"time"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
)

// shorteningNodes is what `go mate` spends, once it has a win, on looking for the shortest.
const shorteningNodes = 1_000_000

// startMate queues a `go mate`, which asks for a win by checks of the side to move.
func (s *server) startMate(ctx context.Context, command goCommand) {
	game, memoryMB, refusal := s.game, s.engineOptions.HashKB>>10, s.whyNoMove()
	s.searches.add(ctx, s.out, command, new(ponderClock), func(ctx context.Context) string {
		if refusal != nil {
			s.out.infoString(refusal.Error())
			return "checkmate nomate"
		}
		began := time.Now()
		if _, limit := command.budget(game.Position().Side()); limit > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, limit)
			defer cancel()
		}
		r, err := findMate(ctx, game, memoryMB, command.nodes)
		if err != nil {
			s.out.infoString(err.Error())
		}
		s.out.send(fmt.Sprintf("info nodes %d time %d", r.Nodes, time.Since(began).Milliseconds()))
		switch r.Outcome {
		case solver.Win:
			answer := []byte("checkmate")
			for _, m := range r.Line {
				answer = m.Append(append(answer, ' '))
			}
			return string(answer)
		case solver.NoWin:
			return "checkmate nomate"
		}
		return "checkmate timeout"
	})
}

func findMate(ctx context.Context, g *rules.Game, memoryMB int, nodes int64) (solver.Result, error) {
	s, err := solver.New(memoryMB)
	if err != nil {
		return solver.Result{}, err
	}
	us := g.Position().Side()
	first := s.SolveFor(ctx, g, us, solver.Limits{ChecksOnly: true, AnyLength: true, Nodes: nodes})
	if first.Outcome != solver.Win {
		return first, nil
	}
	shorter := s.SolveFor(ctx, g, us, solver.Limits{ChecksOnly: true, Nodes: first.Nodes + shorteningNodes})
	if first.Nodes += shorter.Nodes; shorter.Outcome == solver.Win {
		first.Line = shorter.Line
	}
	return first, nil
}
