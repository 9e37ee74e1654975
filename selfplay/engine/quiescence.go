package engine

import (
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

// quiescenceMoves is the move loop of the quiescence search: good captures, or
// evasions in check. Best is the stand-pat score, or -infinity in check. It
// returns the best score, and any move that raised alpha.
func (s *searcher) quiescenceMoves(ply, depth, alpha, beta, best int) (int, rules.Move) {
	n, child := &s.stack[ply], &s.stack[ply+1]
	alpha = max(alpha, best)
	var bestMove rules.Move

	for m := s.nextMove(n, alpha); m != rules.NoMove; m = s.nextMove(n, alpha) {
		if best >= -eval.MaxScore && s.quiescencePrunes(n, m, alpha) {
			continue
		}
		if !s.makeMove(ply, m) {
			break
		}
		score := -s.search(ply+1, depth-1, -beta, -alpha)
		if s.stopped {
			break
		}
		n.dependsOn = min(n.dependsOn, child.dependsOn)
		if best = max(best, score); score > alpha {
			alpha, bestMove = score, m
			n.extendPV(m, child)
		}
		if score >= beta {
			n.dependsOn = child.dependsOn
			break
		}
	}
	return max(best, ply-Mate), bestMove
}

func (s *searcher) quiescencePrunes(n *node, m rules.Move, alpha int) bool {
	switch p := &n.position; {
	case declinesPromotion(p, m):
		return true
	case p.InCheck():
		return s.losingBlock(p, m)
	}
	return s.deltaPrunes(n, m, alpha)
}

// deltaPrunes reports whether a capture neither checks nor wins enough to reach alpha.
func (s *searcher) deltaPrunes(n *node, m rules.Move, alpha int) bool {
	p := &n.position
	return n.static+pieceValue[p.At(m.To()).Kind()]*s.params[deltaScale]/16+s.params[deltaMargin] <= alpha && !looksLikeCheck(p, m)
}
