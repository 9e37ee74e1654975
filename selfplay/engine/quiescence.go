package engine

import (
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

// quiescenceMoves is the move loop of the quiescence search: good captures and
// safe drops that check, or evasions in check. Best is the stand-pat score, or
// -infinity in check. It returns the best score, and any move that raised alpha.
func (s *searcher) quiescenceMoves(ply, depth, alpha, beta, best int) (int, rules.Move) {
	n, child := &s.stack[ply], &s.stack[ply+1]
	alpha = max(alpha, best)
	var bestMove rules.Move

	for m := s.nextMove(ply, alpha); m != rules.NoMove; m = s.nextMove(ply, alpha) {
		if best >= -eval.MaxScore {
			if n.picker.unlikely() {
				break
			}
			if declinesPromotion(&n.position, m) {
				continue
			}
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
