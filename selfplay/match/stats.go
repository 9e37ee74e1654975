package match

import "github.com/onekingshogi/oneking/internal/stats"

// The arithmetic is in an internal package. These names let other modules use it.
type (
	// Counts is the pentanomial result: how many pairs of games gave A 0, ½, 1, 1½ and 2 points.
	Counts = stats.Counts
	// Pair is the result of one pair of games.
	Pair = stats.Pair
	// Stats is what the pairs say about A's strength: Elo with its interval, and the state of any SPRT.
	Stats = stats.Match
	// SPRT is a sequential test between two values of A's advantage, in normalised Elo.
	SPRT = stats.SPRT
	// Verdict is the state of an SPRT.
	Verdict = stats.Verdict
)

// The states of an SPRT. Accepted favours NElo1, and Rejected favours NElo0.
const (
	Accepted     = stats.Accepted
	Rejected     = stats.Rejected
	Inconclusive = stats.Inconclusive
)

// Summarize computes the statistics of independent pairs, with the state of the test
// if that is not nil. A tally of no pairs is bad input.
func Summarize(pairs Counts, test *SPRT) (Stats, error) { return stats.Summarize(pairs, test, 1) }
