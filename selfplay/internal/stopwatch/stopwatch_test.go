package stopwatch

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// A process that stands still is tested through the match command, in cmd/oneking.
func TestRunningTimeCountsInFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 1234 * time.Millisecond
		ctx, stop := WithTimeout(t.Context(), limit)
		began := time.Now()
		<-ctx.Done()
		if counted := stop(); counted != limit || time.Since(began) != limit || !errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
			t.Errorf("counted %v of %v, and ended with %v", counted, time.Since(began), context.Cause(ctx))
		}
		ctx, stop = WithTimeout(t.Context(), limit)
		time.Sleep(25 * time.Millisecond)
		if counted := stop(); counted != 25*time.Millisecond || errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
			t.Errorf("counted %v of 25ms, and ended with %v", counted, context.Cause(ctx))
		}
	})
}
