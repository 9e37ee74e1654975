package theory

import (
	"context"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
)

const (
	// proofNodes is the solver's limit for one question.
	proofNodes    = 300_000
	proofMemoryMB = 32
	// provableValue is the least value, for either player, at which a proof is worth trying.
	provableValue = 3000
)

// Proof says that the solver has proved a move to win or to lose, with the game's history.
// A value, even that of a mate, is only what the searches found.
type Proof struct {
	// Wins is for the player who makes the move.
	Wins bool `json:"wins"`
	// Plies is the most that the game lasts, counting the move.
	Plies int `json:"plies"`
}

// String returns "wins (proved)" or "loses (proved)".
func (p Proof) String() string {
	if p.Wins {
		return "wins (proved)"
	}
	return "loses (proved)"
}

// Prover proves moves with one solver, which it makes when first needed. The zero value
// is ready for use by one goroutine.
type Prover struct{ solver *solver.Solver }

// Prove tries to prove that the first move of a legal line wins or loses, as its value suggests,
// in a game's current position. It searches briefly, and returns nil unless it succeeds.
func (p *Prover) Prove(ctx context.Context, game *rules.Game, line []rules.Move, value int) *Proof {
	if max(value, -value) < provableValue {
		return nil
	}
	if p.solver == nil {
		var err error
		if p.solver, err = solver.New(proofMemoryMB); err != nil {
			return nil // with no memory for a proof, the value stands alone
		}
	}
	winner := game.Position().Side()
	if value < 0 {
		winner = winner.Other()
	}
	// A losing move is also tried with the line's reply, which may be a quiet move that the solver would not find.
	game = game.Clone()
	for i, m := range line[:min(2, len(line))] {
		if i > 0 && value > 0 || game.Play(m) != nil {
			break
		}
		r := p.solver.SolveFor(ctx, game, winner, solver.Limits{AnyLength: true, Nodes: proofNodes})
		if r.Outcome == solver.Win || r.Outcome == solver.Loss {
			return &Proof{value > 0, i + 1 + len(r.Line)}
		}
	}
	return nil
}
