package match

import (
	"context"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/internal/otherengine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// runUpgraded plays a match whose dataset may be another engine's.
func runUpgraded(ctx context.Context, options Options, job *selfplay.Job) (Result, error) {
	m := newMatch(options, job)
	err := otherengine.Resume(options.Out, job.Spec(), options.Reporter, func(spec dataset.Spec, mayPlay bool) error {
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

func (storedOnly) Run(ctx context.Context, _ work.Job, tasks work.Tasks, _ func(work.Task, []byte) error) error {
	for range tasks(ctx) {
		return otherengine.ErrUnfinished
	}
	return nil
}
