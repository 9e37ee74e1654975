package stopwatch

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestRunningTimeCountsInFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 1234 * time.Millisecond
		ctx, stop := withClock(t.Context(), limit, time.Now)
		began := time.Now()
		<-ctx.Done()
		if counted := stop(); counted != limit || time.Since(began) != limit || !errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
			t.Errorf("counted %v of %v, and ended with %v", counted, time.Since(began), context.Cause(ctx))
		}
		ctx, stop = withClock(t.Context(), limit, time.Now)
		time.Sleep(25 * time.Millisecond)
		if counted := stop(); counted != 25*time.Millisecond || errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
			t.Errorf("counted %v of 25ms, and ended with %v", counted, context.Cause(ctx))
		}
	})
}

// A real suspension is tested through the match command, in cmd/oneking.
func TestOnlyASuspensionIsFree(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		gap     time.Duration
		resumed int64
		want    time.Duration
	}{
		"a busy machine":   {800 * ms, 0, 1000 * ms},
		"Ctrl-Z":           {800 * ms, 1, 200 * ms},
		"a paused machine": {time.Minute, 0, 200 * ms},
	} {
		synctest.Test(t, func(t *testing.T) {
			var skipped atomic.Int64
			ctx, stop := withClock(t.Context(), 500*ms, func() time.Time { return time.Now().Add(time.Duration(skipped.Load())) })
			time.Sleep(15 * ms)
			skipped.Store(int64(c.gap))
			time.Sleep(10 * ms) // the signal comes after the stopwatch has seen the gap
			resumptions.Add(c.resumed)
			time.Sleep(175 * ms)
			timedOut := ctx.Err() != nil
			if counted := stop(); counted != c.want || timedOut != (c.want > 500*ms) {
				t.Errorf("%s: counted %v, want %v; timed out: %v", name, counted, c.want, timedOut)
			}
		})
	}
}
