// Package stopwatch measures the time for which this process runs. It leaves out
// the time that the process stands still, as after Ctrl-Z or in a paused virtual
// machine, so that a player is not charged for its host's absence.
package stopwatch

import (
	"context"
	"math"
	"time"
)

const (
	// tick is how often the stopwatch looks at the clock.
	tick = 10 * time.Millisecond
	// maxGap is the longest time between two looks that counts in full. A longer
	// one means that the process stood still, and counts as one tick.
	maxGap = 100 * time.Millisecond
)

// Start starts a stopwatch. The caller must call stop, which returns the time counted.
func Start() (stop func() time.Duration) {
	_, stop = WithTimeout(context.Background(), math.MaxInt64)
	return stop
}

// WithTimeout returns a context that ends, with the cause context.DeadlineExceeded,
// once the process has run for the limit. The caller must call stop, which returns the time counted.
func WithTimeout(ctx context.Context, limit time.Duration) (_ context.Context, stop func() time.Duration) {
	ctx, cancel := context.WithCancelCause(ctx)
	var elapsed time.Duration
	last, stopped := time.Now(), make(chan struct{})
	go func() {
		defer close(stopped)
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-time.After(min(tick, limit-elapsed)):
			}
			now := time.Now()
			gap := now.Sub(last)
			if last = now; gap > maxGap {
				gap = tick
			}
			if elapsed += gap; elapsed >= limit {
				cancel(context.DeadlineExceeded)
			}
		}
	}()
	return ctx, func() time.Duration {
		cancel(nil)
		<-stopped
		return elapsed
	}
}
