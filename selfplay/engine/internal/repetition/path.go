// Package repetition judges repeated positions during a tree search, by the
// rules in force and with the game's history.
//
// Positions are named by their ply: 0 is the search's root, and the game's
// earlier positions have negative plies.
package repetition

import (
	"math"

	"github.com/onekingshogi/oneking/rules"
)

const (
	// WholeGame is the floor that hides no position.
	WholeGame = -rules.MaxGamePlies
	// Independent is the DependsOn of a score that no repetition has touched.
	Independent = math.MaxInt
)

// Path holds every position from the game's start to the node being searched.
type Path struct {
	steps []step
	root  int // the index of ply 0
	// filter counts the positions by the top bits of their key, so that most nodes
	// need not look back at all.
	filter [1 << 13]uint16
}

type step struct {
	key uint64
	// checksFrom is the last index, of this parity, that was not in check. Its
	// opponent has checked with every move since.
	checksFrom int
}

// NewPath returns a path for searches of at most maxPly plies from any game.
func NewPath(maxPly int) Path { return Path{steps: make([]step, rules.MaxGamePlies+maxPly+1)} }

// Reset makes a game's current position the root.
func (h *Path) Reset(g *rules.Game) {
	clear(h.filter[:])
	h.root = g.Plies()
	for i := range h.root + 1 {
		key, check := g.History(i)
		h.Set(i-h.root, key, check)
		h.Enter(key)
	}
}

// Set records the position at a ply.
func (h *Path) Set(ply int, key uint64, check bool) {
	i := h.root + ply
	from := i
	if check {
		from = -1
		if i >= 2 {
			from = h.steps[i-2].checksFrom
		}
	}
	h.steps[i] = step{key, from}
}

// Enter must come before a position's moves are searched, and Leave after.
func (h *Path) Enter(key uint64) { h.filter[key>>51]++ }

// Leave undoes Enter.
func (h *Path) Leave(key uint64) { h.filter[key>>51]-- }

// MayRepeat is a quick test. If it is false, Judge would find nothing.
func (h *Path) MayRepeat(key uint64) bool { return h.filter[key>>51] != 0 }

// Kind says how far a repetition has come.
type Kind uint8

// The kinds of Verdict. The last two end the line.
const (
	// First is a position that has not stood before.
	First Kind = iota
	// Seen has stood only before the root. That ends nothing: a player may repeat
	// and then turn away.
	Seen
	// Cycle has stood earlier in the search. It is judged as if both players kept to
	// the cycle, which spares searching it twice more.
	Cycle
	// Fourth is a fourth occurrence, which ends the game by the rules.
	Fourth
)

// Verdict is what repetition makes of a position.
type Verdict struct {
	Kind Kind
	// Outcome is 1, 0 or -1 for the side to move, if the line ends.
	Outcome int
	// DependsOn is the earliest ply that the outcome rests on.
	DependsOn int
}

// Judge looks for repetition of p, the position at a ply, no further back than the ply floor.
func (h *Path) Judge(p *rules.Position, ply, floor int) Verdict {
	now, oldest := h.root+ply, max(0, h.root+floor)
	n, first := h.occurrences(now, now, oldest)
	switch n {
	case 1:
		return Verdict{Kind: First}
	case 4:
		return Verdict{Fourth, h.outcome(p, now, now, first), min(first, h.runDependence(p, now, first)) - h.root}
	}
	start := now - 2
	for h.steps[start].key != p.Key() {
		start -= 2
	}
	if start < h.root {
		return Verdict{Kind: Seen}
	}
	// Going round again, the most frequent position, or the earliest of several,
	// is the first to stand four times.
	most, last, since, dependsOn := 0, 0, 0, start
	for i := start + 1; i <= now; i++ {
		n, first := h.occurrences(i, now, oldest)
		if dependsOn = min(dependsOn, first); n > most {
			most, last, since = n, i, min(first, start)
		}
	}
	// Where both players check, the winner depends on which of the cycle's positions
	// came first, and so on the move that led into it.
	if h.steps[now].checksFrom <= start && h.steps[now-1].checksFrom <= start && !p.Rules().Has(rules.MutualDraw) {
		dependsOn = min(dependsOn, start-1, h.runDependence(p, now, start))
	}
	return Verdict{Cycle, h.outcome(p, now, last, since), dependsOn - h.root}
}

// beforeRun returns the index before the run of checks in which index now stands. It may be -1.
func (h *Path) beforeRun(now int) int { return max(h.steps[now].checksFrom, h.steps[now-1].checksFrom) }

// runDependence returns the earliest index that decides who loses a cycle from index start to
// index now. Under first-checker a mutual one rests on where its run of checks began.
func (h *Path) runDependence(p *rules.Position, now, start int) int {
	if p.Rules().Has(rules.FirstChecker) {
		return min(start, h.beforeRun(now))
	}
	return start
}

// occurrences returns how often the position at index i stands from index oldest
// to index end, and where it first does.
func (h *Path) occurrences(i, end, oldest int) (n, first int) {
	key := h.steps[i].key
	for j := end - (end-i)&1; j >= oldest; j -= 2 {
		if h.steps[j].key == key {
			n, first = n+1, j
		}
	}
	return n, first
}

// outcome returns 1, 0 or -1 for the side to move in p, at index now, if the
// position at index last, which first stood at since, ends the game.
func (h *Path) outcome(p *rules.Position, now, last, since int) int {
	mover, moverAt, otherAt := p.Side().Other(), now, now-1
	if (now-last)&1 != 0 {
		mover, moverAt, otherAt = p.Side(), now-1, now
	}
	firstChecker := p.Side() ^ rules.Color((now-h.beforeRun(now))&1)
	result, _ := p.Rules().JudgeRepetition(mover, h.steps[moverAt].checksFrom <= since, h.steps[otherAt].checksFrom <= since, firstChecker)
	return result.Outcome(p.Side())
}

// Ending is Judge for a search that must prove its results. It reports only a
// fourth occurrence of p since the ply floor, with the outcome for the side to move.
func (h *Path) Ending(p *rules.Position, ply, floor int) (outcome int, ended bool) {
	now := h.root + ply
	n, first := h.occurrences(now, now, max(0, h.root+floor))
	if n < 4 {
		return 0, false
	}
	return h.outcome(p, now, now, first), true
}
