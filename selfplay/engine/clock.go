package engine

import "time"

const (
	// movesToGo is the number of moves that the main time is divided among.
	movesToGo = 25
	// moveOverhead is the most time that is held back for a move to reach its host.
	moveOverhead = 50 * time.Millisecond
)

// Clock is the time that a player has. As USI hosts count it, the move loses on
// time once it has taken Remaining + Increment + Byoyomi: the increment is
// credited before the move, so Remaining may be negative.
type Clock struct {
	Remaining, Increment, Byoyomi time.Duration
}

// Budget divides a clock, giving Limits.SoftTime and Limits.Time for one move.
// It never runs the clock down to nothing.
func Budget(c Clock) (soft, hard time.Duration) {
	available := c.Remaining + c.Increment + c.Byoyomi
	// Main time that is held back is kept, so a short clock builds up a reserve against late moves.
	available -= min(moveOverhead, max(c.Remaining+c.Increment, 0)/2+c.Byoyomi/5)
	share := c.Remaining/movesToGo + c.Increment
	// An iteration that begins just before the soft limit about doubles the time
	// taken. Byoyomi that is not spent is lost, so all of it counts.
	soft, hard = share*6/10+c.Byoyomi, min(3*share+c.Byoyomi, available)
	hard = max(hard, time.Millisecond)
	return max(min(soft, hard), time.Microsecond), hard
}

// timeManager decides, between iterations, whether to start another.
type timeManager struct {
	// instability counts recent changes of the best move, in 256ths. Each iteration halves it.
	instability int64
}

// finished records an iteration, and reports whether the soft limit has passed.
// The limit stretches while the best move keeps changing, to at most three times.
func (t *timeManager) finished(bestChanged bool, elapsed, soft time.Duration) bool {
	t.instability /= 2
	if bestChanged {
		t.instability += 256
	}
	return elapsed >= soft+soft/256*time.Duration(t.instability)
}
