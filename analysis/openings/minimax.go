package openings

import (
	"context"
	"math"
	"slices"

	"github.com/onekingshogi/oneking/analysis/internal/record"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

const (
	// scoreCap keeps one mate from swamping a mean.
	scoreCap = 3000
	// minBackUp is how many games must reach a position for its moves to be
	// backed up. Below that, minimax would follow the luck of single games.
	minBackUp = 3
)

// back turns a position's value into that of the move which led to it.
func back(score int) int {
	switch {
	case !engine.IsMate(score):
		return -score
	case score > 0:
		return 1 - score
	}
	return -1 - score
}

// backedUp is the minimax value of a position that was first seen at ply.
type backedUp struct {
	value int
	ply   uint16
}

// moveScores sums the engine's opinions of one move.
type moveScores struct {
	count, sum   int
	wins, losses int // opinions that were mates
	last         int
}

func (s moveScores) mean() int { return int(math.Round(float64(s.sum) / float64(s.count))) }

// scores gathers the engine's opinions of a move. The score stored with a move
// is that of the best line, which a sampled move may not begin, so the opinion
// comes from the search after it.
func (t *Tree) scores(visits []visit, mover rules.Color) moveScores {
	var s moveScores
	for _, v := range visits {
		g, next := &t.games[v.game], int(v.ply)+1
		score, known := record.Score(g, next)
		if next == len(g.Moves) && g.Termination.ByRules() {
			score, known = -engine.Mate*g.Result.Outcome(mover), true
		}
		if !known {
			continue
		}
		s.last = back(score)
		s.count, s.sum = s.count+1, s.sum+max(-scoreCap, min(scoreCap, s.last))
		if engine.IsMate(s.last) && s.last > 0 {
			s.wins++
		} else if engine.IsMate(s.last) {
			s.losses++
		}
	}
	return s
}

// moveValue is the minimax value of a move from a position first seen at ply.
// Values pass only from later positions to earlier ones, which cuts every cycle.
func (t *Tree) moveValue(s moveScores, to uint64, ply uint16) (int, bool) {
	if child, found := t.values[to]; found && child.ply > ply {
		return back(child.value), true
	}
	switch s.count {
	case 0:
		return 0, false
	case s.wins, s.losses:
		return s.last, true
	}
	return s.mean(), true
}

// backUp values the common positions, the latest first, and notes their traps.
func (t *Tree) backUp(ctx context.Context) error {
	t.values = map[uint64]backedUp{}
	for _, visits := range slices.Backward(t.common(minBackUp)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		first := earliest(visits)
		mover := t.position(first, 0).Side()
		for _, group := range byMove(visits) {
			t.noteTrap(group, mover, len(visits))
			if t.chosen(group) == 0 {
				continue
			}
			value, known := t.moveValue(t.scores(group, mover), t.position(group[0], 1).Key(), first.ply)
			if best, found := t.values[first.key]; known && (!found || value > best.value) {
				t.values[first.key] = backedUp{value, first.ply}
			}
		}
	}
	t.rankTraps()
	return nil
}
