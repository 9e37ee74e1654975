package engine

import (
	"testing"
	"time"

	"github.com/onekingshogi/oneking/rules"
)

func TestBudget(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		clock      Clock
		soft, hard time.Duration
	}{
		{Clock{Byoyomi: 1000 * ms}, 950 * ms, 950 * ms},
		{Clock{Increment: 1000 * ms}, 600 * ms, 950 * ms},
		{Clock{Remaining: 25 * ms, Increment: 1000 * ms}, 600600 * time.Microsecond, 975 * ms},
		{Clock{Remaining: 25_000 * ms}, 600 * ms, 3000 * ms},
		{Clock{Remaining: 25 * ms, Increment: 55 * ms}, 33600 * time.Microsecond, 40 * ms},
		{Clock{Byoyomi: 100 * ms}, 80 * ms, 80 * ms},
		{Clock{}, time.Microsecond, ms},
	} {
		if soft, hard := Budget(c.clock); soft != c.soft || hard != c.hard {
			t.Errorf("%+v gives %v and %v, want %v and %v", c.clock, soft, hard, c.soft, c.hard)
		}
	}
}

func TestAChangeOfBestMoveBuysTime(t *testing.T) {
	var m timeManager
	const soft, elapsed = time.Second, 1400 * time.Millisecond
	for i, step := range []struct{ changed, finished bool }{{false, true}, {true, false}, {false, false}, {false, true}} {
		if got := m.finished(step.changed, elapsed, soft); got != step.finished {
			t.Errorf("iteration %d: finished is %v", i+1, got)
		}
	}
}

func TestSoftTimeEndsTheSearchBetweenIterations(t *testing.T) {
	result := newEngine(t, "material").Search(t.Context(), game(t, rules.Standard, "startpos"), Limits{SoftTime: 1, Depth: 9})
	if result.Depth != 1 {
		t.Errorf("the search went to depth %d", result.Depth)
	}
}
