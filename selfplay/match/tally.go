package match

import (
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Side is one player's record over the counted pairs.
type Side struct {
	Name   string `json:"name"`
	Limits string `json:"limits"`
	// Options lists the options and parameters that are not at their defaults.
	Options string `json:"options,omitempty"`
	Wins    int    `json:"wins"`
	// Forfeits counts the games that it lost by a fault: "crash", "timeout" or "illegal_move".
	Forfeits map[string]int `json:"forfeits"`
}

// outcome is all that the tally needs of a game.
type outcome struct {
	forA        int // 1, 0 or -1
	termination rules.Termination
}

// tally counts games in the order of their indices, and stops with the pair
// that decides the SPRT. So its result is the same in whatever order games finish.
type tally struct {
	test         *SPRT
	games        int
	first        outcome // of a pair that lacks its second game
	pairs        Counts
	llr          float64
	a, b         Side
	draws        int
	terminations map[string]int
}

func newTally(test *SPRT) *tally {
	return &tally{
		test: test, terminations: map[string]int{},
		a: Side{Forfeits: map[string]int{}}, b: Side{Forfeits: map[string]int{}},
	}
}

func (t *tally) decided() bool { return verdictOf(t.llr) != Inconclusive }

// add counts the next game.
func (t *tally) add(game *dataset.Game) {
	o := outcome{game.Result.Outcome(game.SideOfA()), game.Termination}
	if t.games++; t.games%2 == 1 {
		t.first = o
		return
	}
	t.count(t.first)
	t.count(o)
	t.pairs[2+t.first.forA+o.forA]++
	if t.test != nil {
		t.llr = t.test.LLR(t.pairs)
	}
}

func (t *tally) count(o outcome) {
	t.terminations[o.termination.String()]++
	winner, loser := &t.a, &t.b
	switch o.forA {
	case 0:
		t.draws++
		return
	case -1:
		winner, loser = loser, winner
	}
	winner.Wins++
	if o.termination == rules.Crash || o.termination == rules.Timeout || o.termination == rules.IllegalMove {
		loser.Forfeits[o.termination.String()]++
	}
}
