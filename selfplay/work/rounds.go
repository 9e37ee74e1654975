package work

import (
	"context"
	"iter"
	"sync/atomic"
)

// Rounds runs a job in rounds, within one call of the runner. It calls next for
// a round's tasks once every earlier result is accepted, and ends when next
// returns none or fails. Calls of next and deliver never overlap, so they need
// no lock. Within a round, results come in any order.
func Rounds(ctx context.Context, runner Runner, job Job, next func() ([]Task, error), deliver func(Task, []byte) error) error {
	var (
		undelivered atomic.Int64
		roundOver   = make(chan struct{}, 1)
		nextErr     error
	)
	tasks := func(ctx context.Context) iter.Seq[Task] {
		return func(yield func(Task) bool) {
			for ctx.Err() == nil {
				var round []Task
				if round, nextErr = next(); nextErr != nil || len(round) == 0 {
					return
				}
				undelivered.Store(int64(len(round)))
				for _, task := range round {
					if !yield(task) {
						return
					}
				}
				select {
				case <-roundOver:
				case <-ctx.Done():
				}
			}
		}
	}
	err := runner.Run(ctx, job, tasks, func(task Task, result []byte) error {
		err := deliver(task, result)
		if err == nil && undelivered.Add(-1) == 0 {
			roundOver <- struct{}{}
		}
		return err
	})
	if nextErr != nil {
		return nextErr
	}
	return err
}
