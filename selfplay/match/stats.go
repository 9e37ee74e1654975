package match

import "github.com/onekingshogi/oneking/internal/stats"

// The arithmetic is in package stats.
type (
	// Counts is the pentanomial result: how many pairs of games gave A 0, ½, 1, 1½ and 2 points.
	Counts = stats.Counts
	// Pair is the result of one pair of games.
	Pair = stats.Pair
	// Stats is what the pairs say about A's strength: Elo with its interval, and the state of any SPRT.
	Stats = stats.Match
	// SPRT is a sequential test between two values of A's advantage, in normalised Elo.
	SPRT = stats.SPRT
)

// States of an SPRT. Accepted favours NElo1.
const (
	Accepted     = stats.Accepted
	Inconclusive = stats.Inconclusive
)
