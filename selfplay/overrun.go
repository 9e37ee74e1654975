package selfplay

import (
	"fmt"
	"sync"
	"time"
)

const (
	// pipeDelay is what a move may take beyond its time, to reach the host.
	pipeDelay = time.Millisecond
	// overrunShare is the share of its time by which an engine may overrun in all, unreported.
	overrunShare = 0.25
)

// Overruns tallies how far the outside engines of a job exceed their time for each move.
// No single move forfeits by that, since a busy machine delays any engine now and then.
// The zero value is ready for use, by several goroutines.
type Overruns struct {
	mu      sync.Mutex
	players [2]struct {
		moves, late     int
		allowed, excess time.Duration
	}
}

func (o *Overruns) add(player int, allowed, took time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	p := &o.players[player]
	p.moves, p.allowed = p.moves+1, allowed
	if took > allowed+pipeDelay {
		p.late, p.excess = p.late+1, p.excess+took-allowed
	}
}

// Notes returns a sentence on each player who took markedly more time than it was given.
func (o *Overruns) Notes() (notes []string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for i, p := range o.players {
		if p.excess.Seconds() > overrunShare*p.allowed.Seconds()*float64(p.moves) {
			mean := p.allowed + p.excess/time.Duration(p.late)
			notes = append(notes, fmt.Sprintf("%c overran its %v on %d of %d timed moves, which took %v on average. The result favours %[1]c: --tc enforces a clock.",
				'A'+i, p.allowed, p.late, p.moves, mean.Round(100*time.Microsecond)))
		}
	}
	return notes
}
