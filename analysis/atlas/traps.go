package atlas

import (
	"context"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

const trapsPerSide = 10

// Trap is a [theory.Trap] with Sente's values.
type Trap struct {
	// Side is the player who falls into it, by playing Move in the position Line.
	Side string `json:"side"`
	Line string `json:"line"`
	Move string `json:"move"`
	// Opening names the moves that lead to it, if they have a name.
	Opening string `json:"opening"`
	analysis.Range
	Best       string         `json:"best"`
	BestValue  analysis.Range `json:"best_value"`
	Refutation []string       `json:"refutation"`
	Proved     bool           `json:"proved"` // to lose, by the solver
	// FallRate is the share of shallow searches that play Move.
	FallRate float64 `json:"fall_rate"`
}

// traps returns Sente's traps and then Gote's, those nearest to good play first.
func (o Options) traps(ctx context.Context) ([]Trap, error) {
	start := o.Theory.Start()
	found := slices.Concat(o.Theory.TrapsFrom(start, rules.Sente, trapsPerSide), o.Theory.TrapsFrom(start, rules.Gote, trapsPerSide))
	traps := make([]Trap, len(found))
	return traps, cores.Each(ctx, o.Workers, len(found), func(i int) (err error) {
		t := found[i]
		side := t.Game.Position().Side()
		traps[i] = Trap{
			Side: side.String(), Line: t.Game.String(), Move: t.Move.String(), Opening: openings.Name(t.Game),
			Range: analysis.RangeForSente(t.Value, t.Low, t.High, side), Best: t.Best.String(), BestValue: analysis.RangeForSente(t.BestValue, t.BestLow, t.BestHigh, side),
			Refutation: replay.USIMoves(t.Refutation), Proved: t.Proof != nil,
		}
		traps[i].FallRate, err = t.FallRate(ctx, engine.Options{Weights: o.Weights, Params: o.Params})
		return err
	})
}
