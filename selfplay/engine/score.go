package engine

import "github.com/onekingshogi/oneking/eval"

// Mate is the score for having won. A forced win in n plies scores Mate - n,
// and a forced loss the negative of that.
const Mate = 32000

const (
	maxPly   = 128
	infinity = Mate + 1
	noScore  = -infinity - 1
	// cycleWin, less the ply, scores a cycle of checks that the opponent will
	// lose by repeating. That is judged before it is proved, so it is no mate score.
	cycleWin = 31000
)

// IsMate reports whether a score is that of a forced win or loss.
func IsMate(score int) bool { return max(score, -score) > cycleWin }

// decisive reports whether a score comes from an ending, not from an evaluation.
func decisive(score int) bool { return score > eval.MaxScore || score < -eval.MaxScore }

// fromHere turns a score that counts plies from the root into one that counts
// them from a node. A negative ply turns it back.
func fromHere(score, ply int) int {
	switch {
	case score > eval.MaxScore:
		return score + ply
	case score < -eval.MaxScore:
		return score - ply
	}
	return score
}
