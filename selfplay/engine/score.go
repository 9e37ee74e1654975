package engine

import (
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/repetition"
)

// Mate is the score for having won. A forced win in n plies scores Mate - n,
// and a forced loss the negative of that.
const Mate = 32000

const (
	maxPly   = 128
	infinity = Mate + 1
	// cycleWin, less the ply, scores a cycle of checks that the opponent will
	// lose by repeating. That is judged before it is proved, so it is no mate score.
	cycleWin = 31000
)

// IsMate reports whether a score is that of a forced win or loss.
func IsMate(score int) bool { return max(score, -score) > cycleWin }

// ScoreBefore turns a position's score into that of the move that led to it: the
// negative, with a mate one ply longer.
func ScoreBefore(score int) int {
	switch {
	case !IsMate(score):
		return -score
	case score > 0:
		return 1 - score
	}
	return -1 - score
}

// repetitionScore scores a verdict that ends the line at a ply.
func repetitionScore(v repetition.Verdict, ply int) int {
	if v.Kind == repetition.Fourth {
		return v.Outcome * (Mate - ply)
	}
	return v.Outcome * (cycleWin - ply)
}

// decisive reports whether a score comes from an ending, not from an evaluation.
func decisive(score int) bool { return score > eval.MaxScore || score < -eval.MaxScore }

// scoreToHash turns a score that counts plies from the root into one that counts
// them from a node, as the hash table holds it. A negative ply turns it back.
func scoreToHash(score, ply int) int {
	switch {
	case score > eval.MaxScore:
		return score + ply
	case score < -eval.MaxScore:
		return score - ply
	}
	return score
}
