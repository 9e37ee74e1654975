package engine

import "github.com/onekingshogi/oneking/rules"

// hopeless reports whether a move is so unlikely to raise alpha that it is not
// worth playing. It may also tell the picker to give no more quiet moves.
func (e *Engine) hopeless(n *node, m rules.Move, depth, alpha int) bool {
	p := &n.position
	switch {
	case declinesPromotion(p, m):
		return true
	case p.InCheck():
		return depth <= 4 && m.From() != p.King() && !gains(p, m, -blockSlack)
	case n.picker.stage == losingStage:
		return !gains(p, m, -losingSlack*depth)
	case depth <= 0:
		return n.takesTooLittle(m, alpha)
	case p.IsCapture(m):
		return false
	case len(n.failed) >= (lateBase+lateGrowth*depth*depth)/4:
		n.picker.quiets = false
		return true
	case n.futile(depth, alpha) && !looksLikeCheck(p, m):
		return true
	}
	return !gains(p, m, -quietSlack*depth*depth)
}

// takesTooLittle reports whether a capture at the end of a line neither checks
// nor wins enough to reach alpha.
func (n *node) takesTooLittle(m rules.Move, alpha int) bool {
	p := &n.position
	return n.static+worth[p.At(m.To()).Kind()]*deltaScale/16+deltaMargin <= alpha && !looksLikeCheck(p, m)
}

// futile reports whether the side to move is so far behind, so near the end of
// the line, that a quiet move must check to help.
func (n *node) futile(depth, alpha int) bool {
	return depth <= 5 && n.static+futileMargin*depth <= alpha && !n.position.InCheck()
}

// declinesPromotion reports whether a pawn, bishop or rook could promote and
// does not. They lose no move by promoting, so that is hardly ever right.
func declinesPromotion(p *rules.Position, m rules.Move) bool {
	if m.IsDrop() || m.Promotes() {
		return false
	}
	kind := p.At(m.From()).Kind()
	return (kind == rules.Pawn || kind == rules.Bishop || kind == rules.Rook) &&
		(inZone[p.Side()][m.From()] || inZone[p.Side()][m.To()])
}

var inZone = func() (table [2][128]bool) {
	for s := range rules.Square(rules.NumSquares) {
		table[rules.Sente][s], table[rules.Gote][s] = s.Rank() <= 3, s.Rank() >= 7
	}
	return table
}()

// extension returns 1 for a move, just played, that costs no depth: a safe
// check, the only evasion, or a first evasion that checks back. Check chains have
// no natural end, so only moves near the root qualify.
func (e *Engine) extension(ply int, m rules.Move) int {
	n, checks := &e.stack[ply], e.stack[ply+1].position.InCheck()
	var extend bool
	switch {
	case ply >= extendBase+extendGrowth*e.iteration:
	case n.position.InCheck():
		only := n.picker.stage == evasionStage && n.picker.generated == 1
		extend = n.tried == 0 && (checks || only)
	default:
		extend = checks && gains(&n.position, m, 0)
	}
	if extend {
		return 1
	}
	return 0
}

// reduction returns how many plies less a move, just played, is searched at first.
func (e *Engine) reduction(ply int, m rules.Move, depth int, pv bool) int {
	n := &e.stack[ply]
	if depth < 2 || n.position.IsCapture(m) && n.picker.stage != losingStage {
		return 0
	}
	r := reductionBase + reductionGrowth*lateness(depth, n.tried+1)>>8 - e.history.score(n, m)*reductionHistory/maxHistory
	if pv {
		r -= reductionPV
	}
	if n.position.InCheck() {
		r -= reductionEvasion
	}
	if e.stack[ply+1].position.InCheck() {
		r -= reductionCheck
	}
	return r >> 8
}

// lateness returns about 256 times the product of two natural logarithms.
func lateness(depth, tried int) int { return logs[min(depth, 63)] * logs[min(tried, 63)] }

// logs holds sixteen times the natural logarithms, summed in integers so that
// every processor has the same.
var logs = func() (table [64]int) {
	sum := 0
	for i := 2; i < len(table); i++ {
		sum += (32 << 16) / (2*i - 1)
		table[i] = sum >> 16
	}
	return table
}()
