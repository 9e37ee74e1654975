package match

import (
	"fmt"

	"github.com/onekingshogi/oneking/internal/stats"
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
	test   *SPRT
	games  int
	first  outcome // of a pair that lacks its second game
	pairs  Counts
	played []Pair
	// oneStart is selfplay.Job.OneStart: each pair is then its own line.
	oneStart        bool
	byLine          stats.Lines
	knownEfficiency float64 // 0 until it is needed
	verdict         bool
	a, b            Side
	draws           int
	terminations    map[string]int
}

func newTally(test *SPRT, oneStart bool) *tally {
	return &tally{
		test: test, oneStart: oneStart, terminations: map[string]int{},
		a: Side{Forfeits: map[string]int{}}, b: Side{Forfeits: map[string]int{}},
	}
}

func (t *tally) decided() bool { return t.verdict }

func (t *tally) sharesLines() bool { return t.byLine.Len() < len(t.played) }

// efficiency returns the share of an independent pair that each is worth.
func (t *tally) efficiency() float64 {
	if !t.sharesLines() {
		return 1
	}
	if t.knownEfficiency == 0 {
		t.knownEfficiency = t.byLine.Efficiency()
	}
	return t.knownEfficiency
}

func (t *tally) stats() (Stats, error) {
	s, err := stats.Summarize(t.pairs, t.test, t.efficiency())
	if t.sharesLines() {
		s.Lines, s.EffectivePairs = t.byLine.Len(), float64(len(t.played))*t.efficiency()
		s.Notes = append(s.Notes, fmt.Sprintf("The interval's unit is the opening line, of which there were %d. The pairs are worth %.0f independent ones.",
			s.Lines, s.EffectivePairs))
	}
	if t.oneStart {
		s.Notes = append(s.Notes, "Every game began at the same position, so the result is about play from there, at these limits.")
	}
	return s, err
}

// add counts the next game.
func (t *tally) add(game *dataset.Game) {
	o := outcome{game.Result.Outcome(game.SideOfA()), game.Termination}
	if t.games++; t.games%2 == 1 {
		t.first = o
		return
	}
	t.count(t.first)
	t.count(o)
	pair := Pair{Line: game.Line(), HalfPoints: 2 + t.first.forA + o.forA}
	if t.oneStart {
		pair.Line = uint64(len(t.played))
	}
	t.addPair(pair)
}

func (t *tally) addPair(p Pair) {
	t.pairs[p.HalfPoints]++
	t.byLine.Add(p.Line, p.HalfPoints, 1)
	t.played, t.knownEfficiency = append(t.played, p), 0
	if t.test != nil {
		// The efficiency is slow to find, and can only bring the ratio nearer to 0.
		llr := t.test.LLR(t.pairs)
		t.verdict = stats.VerdictOf(llr) != Inconclusive && stats.VerdictOf(llr*t.efficiency()) != Inconclusive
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
