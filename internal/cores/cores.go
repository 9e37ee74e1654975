// Package cores spreads a loop over this machine's cores. Tasks that other machines may
// take are for package work.
package cores

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Count returns a number of workers, where 0 means one for each core.
func Count(workers int) int { return cmp.Or(max(0, workers), runtime.GOMAXPROCS(0)) }

// Each calls do for each number below n, on Count(workers) goroutines. After the first
// error, or once ctx ends, it begins no further call.
func Each(ctx context.Context, workers, n int, do func(i int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(Count(workers))
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return do(i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
