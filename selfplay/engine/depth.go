package engine

import (
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/policy"
)

// extension returns 1 for a move, just played, that costs no depth: a safe
// check, the only evasion, or a first evasion that checks back. Check chains have
// no natural end, so only moves near the root qualify.
func (s *searcher) extension(ply int, m rules.Move) int {
	n, checks := &s.stack[ply], s.stack[ply+1].position.InCheck()
	var extend bool
	switch {
	case ply >= s.params[extensionBase]+s.params[extensionGrowth]*s.iteration:
	case n.position.InCheck():
		extend = n.moveCount == 0 && (checks || n.picker.evasions == 1)
	default:
		extend = checks && n.seeAtLeast(m, 0)
	}
	if extend {
		return 1
	}
	return 0
}

// usualLogit is assumed for a move that the policy has not rated, such as a killer.
const usualLogit = -2 * policy.Scale

// lateMoveReduction (LMR) returns how many plies less a move, just played, is searched at first.
func (s *searcher) lateMoveReduction(ply int, m rules.Move, depth int, pv bool) int {
	n := &s.stack[ply]
	k, inCheck := &n.picker, n.position.InCheck()
	if depth < 2 || sparse(&n.position) || n.position.IsCapture(m) && (inCheck || !k.byPolicy) {
		return 0
	}
	r := s.params[lmrBase] + s.params[lmrGrowth]*logProduct(depth, n.moveCount+1)>>8 - s.history.sum(n, movingKind(&n.position, m), m.To())*s.params[lmrHistory]/maxHistory
	if pv {
		r -= s.params[lmrPV]
	}
	slope := s.params[lmrOdds]
	if inCheck {
		r, slope = r-s.params[lmrEvasion], s.params[lmrEvasionOdds]
	}
	if k.byPolicy {
		r -= (k.logit - usualLogit) * slope >> 8
	}
	if s.stack[ply+1].position.InCheck() {
		r -= s.params[lmrCheck]
	}
	return r >> 8
}

// logProduct returns about 256 × ln(depth) × ln(moveCount).
func logProduct(depth, moveCount int) int { return logs[min(depth, 63)] * logs[min(moveCount, 63)] }

// logs holds sixteen times the natural logarithms, summed in integers so that
// every processor has the same.
var logs = func() (logs [64]int) {
	sum := 0
	for i := 2; i < len(logs); i++ {
		sum += (32 << 16) / (2*i - 1)
		logs[i] = sum >> 16
	}
	return logs
}()
