// Package parallel runs numbered tasks on a bounded number of goroutines.
package parallel

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
)

// Do calls task(worker, i) for each i below n, and returns when all have. Which
// worker, from 0 to workers−1, gets which i is not fixed, so a result must
// depend on i alone.
func Do(workers, n int, task func(worker, i int)) {
	var next atomic.Int64
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			task(worker, i)
		}
	}
	var wg sync.WaitGroup
	for worker := 1; worker < min(workers, n); worker++ {
		wg.Go(func() { work(worker) })
	}
	work(0)
	wg.Wait()
}

// Try is [Do] for tasks that can fail. It starts no task after a failure or the
// end of ctx, and returns ctx.Err() or else the first failure.
func Try(ctx context.Context, workers, n int, task func(i int) error) error {
	work, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	Do(workers, n, func(_, i int) {
		if work.Err() != nil {
			return
		}
		if err := task(i); err != nil {
			stop(err)
		}
	})
	return cmp.Or(ctx.Err(), context.Cause(work))
}
