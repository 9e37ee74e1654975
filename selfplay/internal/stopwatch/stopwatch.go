// Package stopwatch measures a player's time. It leaves out the time for which this
// process is suspended, as by Ctrl-Z or in a paused virtual machine. Time for which a
// busy machine keeps the process waiting counts, since the player thinks meanwhile.
package stopwatch

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// tick is how often the stopwatch looks at the clock.
	tick = 10 * time.Millisecond
	// A gap between two looks is a suspension if it exceeds shortGap and the process was told
	// to continue, or if it exceeds frozenGap: a paused machine sends no signal.
	shortGap  = 100 * time.Millisecond
	frozenGap = 5 * time.Second
	// signalDelay is how long that signal may take to arrive, once the process runs again.
	signalDelay = 50 * time.Millisecond
)

var (
	// resumptions counts the times that this process was told to continue.
	resumptions      atomic.Int64
	watchResumptions = sync.OnceFunc(countResumptions)
)

// Start starts a stopwatch. The caller must call stop, which returns the time counted.
func Start() (stop func() time.Duration) {
	_, stop = WithTimeout(context.Background(), math.MaxInt64)
	return stop
}

// WithTimeout returns a context that ends, with the cause context.DeadlineExceeded,
// once the limit has been counted. The caller must call stop, which returns the time counted.
func WithTimeout(ctx context.Context, limit time.Duration) (_ context.Context, stop func() time.Duration) {
	watchResumptions()
	return withClock(ctx, limit, time.Now)
}

func withClock(ctx context.Context, limit time.Duration, now func() time.Time) (_ context.Context, stop func() time.Duration) {
	ctx, cancel := context.WithCancelCause(ctx)
	var suspended time.Duration
	began, seen, stopped := now(), resumptions.Load(), make(chan struct{})
	go func() {
		defer close(stopped)
		for last, running := began, true; running; {
			select {
			case <-ctx.Done():
				running = false
			case <-time.After(min(tick, limit-(last.Sub(began)-suspended))):
			}
			gap := now().Sub(last)
			if last = last.Add(gap); gap > shortGap {
				time.Sleep(signalDelay)
				if count := resumptions.Load(); count != seen || gap > frozenGap {
					suspended, seen = suspended+gap-tick, count
				}
			}
			if last.Sub(began)-suspended >= limit {
				cancel(context.DeadlineExceeded)
			}
		}
	}()
	return ctx, func() time.Duration {
		elapsed := now().Sub(began)
		cancel(nil)
		<-stopped
		return max(elapsed-suspended, 0)
	}
}
