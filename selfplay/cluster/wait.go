package cluster

import (
	"context"
	"time"
)

// pause waits for a time, and reports whether ctx is still live.
func pause(ctx context.Context, d time.Duration) bool { return pauseUntil(ctx, d, nil) }

// pauseUntil is a pause that a signal on wake cuts short.
func pauseUntil(ctx context.Context, d time.Duration, wake <-chan struct{}) bool {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

// signalOnce wakes whoever next waits on a channel with a buffer of one. It never blocks.
func signalOnce(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// acquire takes a token of a semaphore, which the caller returns by receiving from it.
func acquire(ctx context.Context, semaphore chan<- struct{}) error {
	select {
	case semaphore <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
