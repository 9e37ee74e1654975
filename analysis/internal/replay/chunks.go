package replay

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// InChunks divides the numbers from 0 up to n into chunks of the given size, and calls do for
// each chunk on so many goroutines: all cores if workers is 0. The first error stops the work.
func InChunks(ctx context.Context, workers, n, size int, do func(from, to int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(0, workers), runtime.GOMAXPROCS(0)))
	for from := 0; from < n && running.Err() == nil; from += size {
		group.Go(func() error { return do(from, min(n, from+size)) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// Each is InChunks with a call for each number.
func Each(ctx context.Context, workers, n, size int, do func(i int) error) error {
	return InChunks(ctx, workers, n, size, func(from, to int) (err error) {
		for i := from; i < to && err == nil; i++ {
			err = do(i)
		}
		return err
	})
}
