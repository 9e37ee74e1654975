// Package parallel spreads numbered jobs over a pool of workers.
package parallel

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Chunks cuts the numbers below n into ranges of the given size, and calls do
// for each on up to workers goroutines (all cores if 0). The ranges do not
// depend on workers. It stops at the first error, or when ctx ends.
func Chunks(ctx context.Context, workers, n, size int, do func(from, to int) error) error {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for from := 0; from < n && running.Err() == nil; from += size {
		group.Go(func() error { return do(from, min(n, from+size)) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
