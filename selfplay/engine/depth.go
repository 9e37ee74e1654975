package engine

import "github.com/onekingshogi/oneking/rules"

// extension returns 1 for a move, just played, that costs no depth: a safe
// check, the only evasion, or a first evasion that checks back. Check chains have
// no natural end, so only moves near the root qualify.
func (s *searcher) extension(ply int, m rules.Move) int {
	n, checks := &s.stack[ply], s.stack[ply+1].position.InCheck()
	var extend bool
	switch {
	case ply >= s.params[extensionBase]+s.params[extensionGrowth]*s.iteration:
	case n.position.InCheck():
		only := n.picker.stage == evasionStage && n.picker.generated == 1
		extend = n.moveCount == 0 && (checks || only)
	default:
		extend = checks && seeAtLeast(&n.position, m, 0)
	}
	if extend {
		return 1
	}
	return 0
}

// lateMoveReduction (LMR) returns how many plies less a move, just played, is searched at first.
func (s *searcher) lateMoveReduction(ply int, m rules.Move, depth int, pv bool) int {
	n := &s.stack[ply]
	if depth < 2 || n.position.IsCapture(m) && n.picker.stage != badCaptureStage {
		return 0
	}
	r := s.params[lmrBase] + s.params[lmrGrowth]*logProduct(depth, n.moveCount+1)>>8 - s.history.score(n, m)*s.params[lmrHistory]/maxHistory
	if pv {
		r -= s.params[lmrPV]
	}
	if n.position.InCheck() {
		r -= s.params[lmrEvasion]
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
