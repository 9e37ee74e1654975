package eval

import "math"

const (
	// Scale is the score at which a player has odds of e to 1. It is the same for
	// every fit, so that a score means one winning chance whichever weights gave it.
	Scale = 2000
	// MaxScore bounds the size of any evaluation, which keeps it clear of mate scores.
	MaxScore = 30_000
)

// WinningChance returns the share of the points, from 0 to 1, that a player with
// this score can expect.
func WinningChance(score int) float64 { return 1 / (1 + math.Exp(-float64(score)/Scale)) }

func clamp(score int) int { return max(-MaxScore, min(score, MaxScore)) }
