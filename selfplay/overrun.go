package selfplay

import (
	"fmt"
	"sync"
	"time"

	"github.com/onekingshogi/oneking/internal/store"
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
	players [2]overrun
}

type overrun struct {
	Moves   int           `json:"moves"`
	Late    int           `json:"late"`
	Allowed time.Duration `json:"allowed_ns"`
	Excess  time.Duration `json:"excess_ns"`
}

var overrunsFormat = store.Format{Name: "oneking-overruns", Version: 1, File: ".overruns.json"}

// Load goes on from the tally that Save left in dir, if any. The caller must hold dir's lock.
func (o *Overruns) Load(dir string) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	_, err := overrunsFormat.Load(dir, &o.players)
	return err
}

// Save keeps the tally beside the games in dir. The caller must hold dir's lock.
func (o *Overruns) Save(dir string) error {
	o.mu.Lock()
	players := o.players // a copy, so that no timed move waits for the disk
	o.mu.Unlock()
	return overrunsFormat.Save(dir, players)
}

// MayOverrun reports whether the player is an outside engine with a time for each move.
func (p *Player) MayOverrun() bool { return p.Command != "" && p.Limits.MoveTime > 0 }

func (o *Overruns) add(player int, allowed, took time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	p := &o.players[player]
	p.Moves, p.Allowed = p.Moves+1, allowed
	if took > allowed+pipeDelay {
		p.Late, p.Excess = p.Late+1, p.Excess+took-allowed
	}
}

// Notes returns a sentence on each player who took markedly more time than it was given.
func (o *Overruns) Notes() (notes []string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for i, p := range o.players {
		if p.Excess.Seconds() > overrunShare*p.Allowed.Seconds()*float64(p.Moves) {
			mean := p.Allowed + p.Excess/time.Duration(p.Late)
			notes = append(notes, fmt.Sprintf("%c overran its %v on %d of %d timed moves, which took %v on average. The result favours %[1]c: --tc enforces a clock.",
				'A'+i, p.Allowed, p.Late, p.Moves, mean.Round(100*time.Microsecond)))
		}
	}
	return notes
}
