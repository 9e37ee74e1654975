package engine

import (
	"math"

	"github.com/onekingshogi/oneking/rules"
)

// path holds every position from the game's start to the node being searched.
type path struct {
	steps []step
	root  int
	// filter counts the positions by some bits of their key, so that most nodes
	// need not look back at all.
	filter [1 << 13]uint16
}

type step struct {
	key uint64
	// checksFrom is the last index, of this parity, that was not in check. Its
	// opponent has checked with every move since.
	checksFrom int
}

// independent is the dependency of a score that no repetition has touched.
const independent = math.MaxInt

func (h *path) count(key uint64) *uint16 { return &h.filter[key>>51] }

func (h *path) reset(g *rules.Game) {
	for _, s := range h.steps[:h.root+1] {
		*h.count(s.key) = 0
	}
	h.root = g.Plies()
	for i := range h.root + 1 {
		key, check := g.Past(i)
		h.set(i, key, check)
		*h.count(key)++
	}
}

func (h *path) set(i int, key uint64, check bool) {
	from := i
	if check {
		from = -1
		if i >= 2 {
			from = h.steps[i-2].checksFrom
		}
	}
	h.steps[i] = step{key, from}
}

// occurrences returns how often the position at i has stood up to index end,
// and where it first did. It looks no further back than floor.
func (h *path) occurrences(i, end, floor int) (n, first int) {
	key := h.steps[i].key
	for j := end - (end-i)&1; j >= floor; j -= 2 {
		if h.steps[j].key == key {
			n, first = n+1, j
		}
	}
	return n, first
}

// verdict is what repetition makes of a node.
type verdict struct {
	repeated bool // the position has stood before
	ends     bool
	score    int // for the side to move, if it ends
	// dependsOn is the earliest index of the path that the score rests on.
	dependsOn int
}

// judge looks for repetition at a ply, no further back than floor.
//
// A fourth occurrence ends the game by the rules. A cycle within the search is
// judged as if both players kept to it, which spares searching it twice more.
// What stood before the root alone ends nothing: a player may repeat and then
// turn away.
func (h *path) judge(p *rules.Position, ply, floor int) verdict {
	now := h.root + ply
	n, first := h.occurrences(now, now, floor)
	switch n {
	case 1:
		return verdict{}
	case 4:
		return verdict{true, true, h.outcome(p, now, now, first) * (Mate - ply), first}
	}
	start := now - 2
	for h.steps[start].key != p.Key() {
		start -= 2
	}
	if start < h.root {
		return verdict{repeated: true}
	}
	// Going round again, the most frequent position, or the earliest of several,
	// is the first to stand four times.
	most, last, since, dependsOn := 0, 0, 0, start
	for i := start + 1; i <= now; i++ {
		n, first := h.occurrences(i, now, floor)
		if dependsOn = min(dependsOn, first); n > most {
			most, last, since = n, i, min(first, start)
		}
	}
	return verdict{true, true, h.outcome(p, now, last, since) * (cycleWin - ply), dependsOn}
}

// outcome returns 1, 0 or -1 for the side to move in p, at index now, if the
// position at index last, which first stood at since, ends the game.
func (h *path) outcome(p *rules.Position, now, last, since int) int {
	mover, moverAt, otherAt := p.Side().Other(), now, now-1
	if (now-last)&1 != 0 {
		mover, moverAt, otherAt = p.Side(), now-1, now
	}
	result, _ := p.Rules().JudgeRepetition(mover, h.steps[moverAt].checksFrom <= since, h.steps[otherAt].checksFrom <= since)
	return result.Outcome(p.Side())
}
