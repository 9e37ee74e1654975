package openings

import (
	"context"
	"math"
	"slices"

	"github.com/onekingshogi/oneking/analysis/internal/replay"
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

// nodeValue is the minimax value of a position that was first seen at ply.
type nodeValue struct {
	value int
	ply   uint16
}

// moveScores sums the engine's scores for one move.
type moveScores struct {
	count, sum   int
	wins, losses int // scores that were mates
	last         int
}

func (s moveScores) mean() int { return int(math.Round(float64(s.sum) / float64(s.count))) }

// scores gathers the engine's scores for a move from the search after it. The
// score stored with the move itself is that of the best line, and a sampled move
// need not be the best.
func (t *Tree) scores(visits []visit, mover rules.Color) moveScores {
	var s moveScores
	for _, v := range visits {
		g, next := &t.games[v.game], int(v.ply)+1
		score, known := replay.Score(g, next)
		if next == len(g.Moves) && g.Termination.ByRules() {
			score, known = -engine.Mate*g.Result.Outcome(mover), true
		}
		if !known {
			continue
		}
		s.last = engine.ScoreBefore(score)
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
		return engine.ScoreBefore(child.value), true
	}
	switch s.count {
	case 0:
		return 0, false
	case s.wins, s.losses:
		return s.last, true
	}
	return s.mean(), true
}

// backUp runs minimax over the frequent positions, deepest first, and finds their traps.
func (t *Tree) backUp(ctx context.Context) error {
	t.values = map[uint64]nodeValue{}
	for _, visits := range slices.Backward(t.frequent(minBackUp)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		first := earliest(visits)
		mover := t.position(first, 0).Side()
		for _, played := range byMove(visits) {
			t.findTrap(played, mover, len(visits))
			if t.countChosen(played) == 0 {
				continue
			}
			value, known := t.moveValue(t.scores(played, mover), t.position(played[0], 1).Key(), first.ply)
			if best, found := t.values[first.key]; known && (!found || value > best.value) {
				t.values[first.key] = nodeValue{value, first.ply}
			}
		}
	}
	t.rankTraps()
	return nil
}
