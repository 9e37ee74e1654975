package engine

import "github.com/onekingshogi/oneking/rules"

// minNullMovePieces is how many pieces a side needs on the board to try the null
// move. Having no move loses here, so with fewer it may well be in zugzwang.
const minNullMovePieces = 4

// nullMoveFailsHigh reports whether the side to move would reach beta even without moving.
func (s *searcher) nullMoveFailsHigh(ply, depth, beta int) bool {
	n := &s.stack[ply]
	p := &n.position
	afterNullMove := n.floor == ply
	if afterNullMove || p.Army(p.Side()).Count() < minNullMovePieces || !s.makeMove(ply, rules.NoMove) {
		return false
	}
	return -s.search(ply+1, max(0, depth-1-(s.params[nullMoveReduction]+4*depth)/16), -beta, 1-beta) >= beta
}

// prunes reports whether the main search skips a move: by SEE, late move pruning
// or futility. Late move pruning also tells the picker to give no more quiet moves.
func (s *searcher) prunes(n *node, m rules.Move, depth, alpha int) bool {
	p := &n.position
	switch {
	case declinesPromotion(p, m):
		return true
	case p.InCheck():
		return depth <= 4 && s.losingBlock(p, m)
	case n.picker.stage == badCaptureStage:
		return !seeAtLeast(p, m, -s.params[seeBadCapture]*depth)
	case p.IsCapture(m):
		return false
	case len(n.quietsTried) >= (s.params[lateMoveBase]+s.params[lateMoveGrowth]*depth*depth)/4:
		n.picker.quiets = false
		return true
	case s.futile(n, depth, alpha) && !looksLikeCheck(p, m):
		return true
	}
	return !seeAtLeast(p, m, -s.params[seeQuiet]*depth*depth)
}

// losingBlock reports whether an evasion by a piece other than the King loses material.
func (s *searcher) losingBlock(p *rules.Position, m rules.Move) bool {
	return m.From() != p.King() && !seeAtLeast(p, m, -s.params[seeBlock])
}

// futile reports whether the side to move is so far behind, so near the horizon,
// that a quiet move must check to help.
func (s *searcher) futile(n *node, depth, alpha int) bool {
	return depth <= 5 && n.static+s.params[futilityMargin]*depth <= alpha && !n.position.InCheck()
}

// declinesPromotion reports whether a pawn, bishop or rook could promote and
// does not. They lose no move by promoting, so that is hardly ever right.
func declinesPromotion(p *rules.Position, m rules.Move) bool {
	if m.IsDrop() || m.Promotes() {
		return false
	}
	kind := p.At(m.From()).Kind()
	return (kind == rules.Pawn || kind == rules.Bishop || kind == rules.Rook) &&
		(inPromotionZone[p.Side()][m.From()] || inPromotionZone[p.Side()][m.To()])
}

var inPromotionZone = func() (zone [2][128]bool) {
	for s := range rules.Square(rules.NumSquares) {
		zone[rules.Sente][s], zone[rules.Gote][s] = s.Rank() <= 3, s.Rank() >= 7
	}
	return zone
}()
