// Package parallel is the parallel loop of the fits' inner steps. Unlike errgroup,
// it starts no goroutine for each task, and tells a task which worker runs it.
package parallel

import (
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
