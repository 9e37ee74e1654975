package match

import (
	"context"
	"iter"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/internal/upgrade"
)

// runUpgraded plays a match whose dataset may be another engine's.
func runUpgraded(ctx context.Context, options Options, job *selfplay.Job) (Result, error) {
	m := newMatch(options, job)
	err := upgrade.Run(options.Out, job.Spec(), options.Note, func(spec dataset.Spec, mayPlay bool) error {
		attempt := options
		if !mayPlay {
			attempt.Runner = storedOnly{}
		}
		m = newMatch(attempt, job)
		return m.run(ctx, spec)
	})
	return m.result(err)
}

// storedOnly is a Runner that fails if it is asked for any game. A match that
// has reached its verdict, or used up its openings, asks for none.
type storedOnly struct{}

func (storedOnly) Play(_ context.Context, _ *selfplay.Job, ranges iter.Seq[dataset.Range], _ func(selfplay.Batch) error) error {
	for range ranges {
		return upgrade.ErrUnfinished
	}
	return nil
}
