package study

import (
	"math"

	"github.com/onekingshogi/oneking/analysis"
)

// A cell with a precision grows in batches. Each size depends only on the games
// before it, so a resumed study stops at the same size as an uninterrupted one.
const (
	// trialGames is the smallest size to stop at: fewer games could miss the rare outcomes that
	// make an interval wide.
	trialGames = 200
	maxGrowth  = 4
	minGrowth  = 1.01
	// Once a theory's games are worth a fifth of their number, the lines give four fifths of the
	// variance, and no number of games would narrow the interval by more than a tenth.
	saturated = 5
)

// firstBatch is how many games to begin with. A cell without a precision has one
// batch, of the size given.
func (c cell) firstBatch(games int) int {
	if c.precision == 0 {
		return games
	}
	return max(analysis.MinGames, min(trialGames, c.worstCaseGames()))
}

// worstCaseGames is how many independent games give the precision whatever their results.
func (c cell) worstCaseGames() int { return int(math.Ceil(0.97 / (c.precision * c.precision))) }

// nextBatch is how many games the cell should have next, or 0 if it is done. It
// gives up where the games repeat themselves, or their lines, too much for more to help.
func (c cell) nextBatch(s *analysis.Summary) int {
	if c.precision == 0 || marginOfError(s) <= c.precision {
		return 0
	}
	games, limit := float64(s.Games), maxGrowth*c.worstCaseGames()
	if s.Games >= limit || s.EffectiveGames < games/10 || s.FromTheory() && s.EffectiveGames < games/saturated {
		return 0
	}
	growth := max(minGrowth, min(maxGrowth, math.Pow(marginOfError(s)/c.precision, 2)))
	return min(limit, int(math.Ceil(games*growth)))
}

// marginOfError is the furthest that the intervals of Sente's score and the draw
// rate extend from their values.
func marginOfError(s *analysis.Summary) float64 {
	score, draws := s.SenteScore, s.DrawRate
	return max(score.High-score.Value, score.Value-score.Low, draws.High-draws.Value, draws.Value-draws.Low)
}
