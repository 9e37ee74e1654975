package study

import (
	"math"

	"github.com/onekingshogi/oneking/analysis"
)

// A cell with a precision grows in batches. Each size follows from the games
// before it alone, so a study that is resumed stops where it would have.
const (
	// trialGames is the least to stop at: fewer could miss the rare outcomes that
	// make an interval wide.
	trialGames = 200
	maxGrowth  = 4
	minGrowth  = 1.01
)

// firstBatch is how many games to begin with, given the size of a cell that has
// no precision.
func (c cell) firstBatch(games int) int {
	if c.precision == 0 {
		return games
	}
	return max(analysis.MinGames, min(trialGames, c.enough()))
}

// enough is how many different games always give the precision.
func (c cell) enough() int { return int(math.Ceil(0.97 / (c.precision * c.precision))) }

// nextBatch is how many games the cell should have next, or 0 if it is done. It
// gives up where the games repeat themselves too much for more to help.
func (c cell) nextBatch(s *analysis.Summary) int {
	if c.precision == 0 || reach(s) <= c.precision {
		return 0
	}
	games, limit := float64(s.Games), maxGrowth*c.enough()
	if s.Games >= limit || s.EffectiveGames < games/10 {
		return 0
	}
	growth := max(minGrowth, min(maxGrowth, math.Pow(reach(s)/c.precision, 2)))
	return min(limit, int(math.Ceil(games*growth)))
}

// reach is the furthest that the main intervals extend from their values.
func reach(s *analysis.Summary) float64 {
	score, draws := s.SenteScore, s.DrawRate
	return max(score.High-score.Value, score.Value-score.Low, draws.High-draws.Value, draws.Value-draws.Low)
}
