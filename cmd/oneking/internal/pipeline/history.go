package pipeline

import (
	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/tuning/loop"
)

// history converts a run's generations to the report's types.
func history(run loop.Result) []report.Generation {
	var all []report.Generation
	for _, g := range run.Generations {
		h := report.Generation{
			Number: g.Number, Model: g.Fit.Model, Games: g.Games, Verdict: string(g.Match.Verdict), Promoted: g.Promoted,
			Opponent: g.Opponent, Elo: g.Match.Elo,
		}
		for i, n := range g.Match.Pairs {
			h.Pairs[i] = int(n)
		}
		for _, loss := range g.Fit.Curve {
			h.Loss = append(h.Loss, report.LossPoint{Step: loss.Step, Train: loss.Training, Validation: or(loss.Validation, 0)})
		}
		for _, v := range g.Fit.PieceValues {
			h.Pieces = append(h.Pieces, report.PieceValue{Piece: v.Piece, Board: v.Board, Hand: or(v.Hand, 0)})
		}
		all = append(all, h)
	}
	if m := run.GainMatch; m != nil {
		all[len(all)-1].AgainstStart = report.Measure(int(m.Pairs.Total()), m.Elo)
	}
	return all
}

func or[T any](p *T, otherwise T) T {
	if p == nil {
		return otherwise
	}
	return *p
}
