package selfplay

import (
	"strings"
	"testing"
	"time"
)

func TestOnlyAMarkedOverrunIsReported(t *testing.T) {
	const ms = time.Millisecond
	var o Overruns
	for range 100 {
		o.add(0, 2*ms, 2500*time.Microsecond)
		o.add(1, 2*ms, 60*ms)
	}
	o.add(0, 2*ms, 30*ms) // a busy moment
	o.add(1, 2*ms, 0)
	const want = "B overran its 2ms on 100 of 101 timed moves, which took 60ms on average. The result favours B"
	if notes := o.Notes(); len(notes) != 1 || !strings.HasPrefix(notes[0], want) {
		t.Errorf("the notes are %q", notes)
	}
}
