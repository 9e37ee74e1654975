package analysis

import (
	"math"

	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Offsets of one set of drama measures in tally.ratios.
const (
	leadChanges = iota
	comebacks
	decidedPly
	decidedShare
	dramaRatios
)

// dramaScale is one set of drama measures: its thresholds, as scores, and its place in a tally.
type dramaScale struct{ first, lead, comeback, decided int }

var (
	byScore  = dramaScale{scoreDrama, leadScore, comebackScore, leadScore}
	byChance = dramaScale{chanceDrama, scoreOf(LeadChance), scoreOf(ClearChance), scoreOf(ClearChance)}
)

// scoreOf returns the least score that gives a winning chance.
func scoreOf(chance float64) int { return int(math.Ceil(eval.Scale * math.Log(chance/(1-chance)))) }

// addDrama counts a game's lead changes and comeback from the engine's scores.
// first is the side to move at ply 0. A game without scores is left out.
func (t *tally) addDrama(g *dataset.Game, first rules.Color, scale dramaScale) {
	// Scores are turned to the winner's view, or in a draw to the first mover's.
	outcome := g.Result.Outcome(first)
	view := 1
	if outcome < 0 {
		view = -1
	}
	var leader, changes, worst int
	decided, scored := len(g.Moves), false
	for ply := range g.Moves {
		score, known := replay.Score(g, ply)
		if !known {
			continue
		}
		score *= view * (1 - 2*(ply%2))
		scored, worst = true, min(worst, score)
		if lead := max(-1, min(1, score/scale.lead)); lead != 0 {
			if lead == -leader {
				changes++
			}
			leader = lead
		}
		decided = min(decided, ply)
		if score < scale.decided {
			decided = len(g.Moves)
		}
	}
	if scored {
		t.observe(scale.first+leadChanges, changes, 1)
	}
	if scored && outcome != 0 {
		t.observe(scale.first+comebacks, oneIf(worst <= -scale.comeback), 1)
		t.observe(scale.first+decidedPly, decided, 1)
		t.observe(scale.first+decidedShare, decided, len(g.Moves))
	}
}

func (e estimator) drama(scale dramaScale) Drama {
	return Drama{
		e.mean(scale.first + leadChanges), e.rate(scale.first + comebacks),
		e.mean(scale.first + decidedPly), e.share(scale.first + decidedShare),
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
