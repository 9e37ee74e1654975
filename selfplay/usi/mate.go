package usi

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
)

// shorteningNodes is what `go mate` spends, once it has a win, on looking for the shortest.
const shorteningNodes = 1_000_000

// startMate queues a `go mate`, which asks for a win by checks of the side to move.
func (s *server) startMate(ctx context.Context, command goCommand) {
	game, getSolver, refusal := s.game, s.lazySolver(), s.whyNoMove()
	s.searches.add(ctx, s.out, &search{command: command}, func(ctx context.Context) string {
		if refusal != nil {
			s.out.infoString(refusal.Error())
			return "checkmate nomate"
		}
		mateSolver, err := getSolver()
		if err != nil {
			s.out.infoString(err.Error())
			return "checkmate timeout" // the protocol's only word for "unknown"
		}
		began := time.Now()
		_, limit := command.budget(game.Position().Side())
		r := findMate(ctx, mateSolver, game, command.nodes, limit)
		s.out.send(fmt.Sprintf("info nodes %d time %d", r.Nodes, time.Since(began).Milliseconds()))
		switch r.Outcome {
		case solver.Win:
			return withMoves("checkmate", r.Line)
		case solver.NoWin:
			return "checkmate nomate"
		}
		return "checkmate timeout"
	})
}

// lazySolver is like lazyEngine. The solver is kept, since making its table may take
// far longer than a proof.
func (s *server) lazySolver() func() (*solver.Solver, error) {
	if s.getSolver == nil {
		memoryMB := s.engineOptions.HashKB >> 10
		s.getSolver = sync.OnceValues(func() (*solver.Solver, error) { return solver.New(memoryMB) })
	}
	return s.getSolver
}

// findMate proves a win by checks, and then looks briefly for the shortest. A zero limit is none.
func findMate(ctx context.Context, s *solver.Solver, g *rules.Game, nodes int64, limit time.Duration) solver.Result {
	us, began := g.Position().Side(), time.Now()
	first := s.SolveFor(ctx, g, us, solver.Limits{ChecksOnly: true, AnyLength: true, Nodes: nodes, Time: limit})
	if first.Outcome != solver.Win {
		return first
	}
	if limit > 0 {
		limit = max(limit-time.Since(began), 1)
	}
	shorter := s.SolveFor(ctx, g, us, solver.Limits{ChecksOnly: true, Nodes: first.Nodes + shorteningNodes, Time: limit})
	if first.Nodes += shorter.Nodes; shorter.Outcome == solver.Win {
		first.Line = shorter.Line
	}
	return first
}
