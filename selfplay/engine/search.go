package engine

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

// quiescenceLimit is how many plies past the nominal depth a line may run.
// Checks answer checks here, so captures running out would not end it.
const quiescenceLimit = 6

// search returns the score of the position at a ply, or a bound on it outside
// the window. At a depth of 0 or less it searches only captures and evasions.
// Once the search is stopped, the value means nothing.
func (e *Engine) search(ply, depth, alpha, beta int) int {
	n := &e.stack[ply]
	p := &n.position
	n.pvSize, n.dependsOn = 0, independent

	// 1. Repetition, which the hash table cannot know.
	count := e.path.count(p.Key())
	var v verdict
	if *count != 0 {
		if v = e.path.judge(p, ply, n.floor); v.ends {
			n.dependsOn = v.dependsOn
			return v.score
		}
	}

	// 2. The end of the line.
	if depth <= -quiescenceLimit || ply >= maxPly-1 {
		if !p.HasMoves() {
			return ply - Mate
		}
		return e.evaluator.Evaluate(ply, p)
	}

	// 3. No line from here can beat a mate that is already known.
	pv := beta-alpha > 1
	if alpha, beta = max(alpha, ply-Mate), min(beta, Mate-ply-1); alpha >= beta {
		return alpha
	}

	// 4. The hash table. A position that has stood before is nearer an ending than
	// it was when stored.
	key := tableKey(p)
	slot := e.table.slot(key)
	known := entry{static: noScore}
	if slot.key == key {
		known = *slot
		score := fromHere(int(known.score), -ply)
		if !pv && !v.repeated && int(known.depth) >= max(depth, 0) && known.settles(score, beta) {
			return score
		}
	}

	// 5. The static value, which means little in check.
	best := -infinity
	n.static = noScore
	if !p.InCheck() {
		if n.static = int(known.static); n.static == noScore {
			n.static = e.evaluator.Evaluate(ply, p)
		}
		if depth <= 0 {
			// The side to move need not capture.
			if best = n.static; best >= beta {
				return best
			}
		} else if !pv && depth <= 4 && n.static-200*depth >= beta && !decisive(beta) {
			return n.static
		}
	}

	// 6. The moves.
	*count++
	n.picker.start(p, known.move)
	best, move := e.searchMoves(ply, depth, alpha, beta, best)
	*count--
	if e.stopped {
		return 0
	}

	// 7. Remember. A score that rests on how the position was reached is no fact about it.
	kind := exact
	switch {
	case n.dependsOn < e.path.root+ply:
		kind = noBound
	case best >= beta:
		kind = lower
	case best <= alpha:
		kind = upper
	}
	e.table.store(slot, entry{key, move, int16(fromHere(best, ply)), int16(n.static), int8(max(depth, 0)), uint8(kind)})
	return best
}

// searchMoves tries a node's moves, and returns the best score and any move
// that raised alpha. Best is what the node scores without a move.
func (e *Engine) searchMoves(ply, depth, alpha, beta, best int) (int, rules.Move) {
	n, child := &e.stack[ply], &e.stack[ply+1]
	p := &n.position
	child.killers = [2]rules.Move{}
	alpha = max(alpha, best)
	var bestMove rules.Move
	var failed [32]rules.Move
	tried, quiets := 0, 0

	for m := e.next(n, depth > 0); m != rules.NoMove; m = e.next(n, depth > 0) {
		capture := p.IsCapture(m)
		if depth <= 0 && !p.InCheck() && n.static+worth[p.At(m.To()).Kind()]+300 <= alpha {
			continue
		}
		if !e.play(ply, m) {
			break
		}

		// Later moves only have to prove worse than the first, and late quiet
		// ones get less depth to do it in.
		score := infinity
		if tried++; tried > 1 && depth > 0 {
			reduced := depth - 1
			if depth >= 3 && !capture && !p.InCheck() && !child.position.InCheck() {
				reduced = max(1, reduced-reduction(depth, tried))
			}
			score = -e.search(ply+1, reduced, -alpha-1, -alpha)
			if score > alpha && reduced == depth-1 && beta-alpha == 1 {
				goto scored
			}
		}
		if score > alpha && !e.stopped {
			score = -e.search(ply+1, depth-1, -beta, -alpha)
		}
	scored:
		if e.stopped {
			break
		}

		n.dependsOn = min(n.dependsOn, child.dependsOn)
		if best = max(best, score); score > alpha {
			alpha, bestMove = score, m
			n.extendPV(m, child)
		}
		if score >= beta {
			n.dependsOn = child.dependsOn // one refutation is enough
			if !capture && depth > 0 {
				e.learn(n, m, failed[:quiets], depth)
			}
			break
		}
		if !capture && quiets < len(failed) {
			failed[quiets] = m
			quiets++
		}
	}
	return max(best, ply-Mate), bestMove
}

// reduction returns how many plies less a late move gets: it grows with the
// logarithms of the depth and of the moves tried.
func reduction(depth, tried int) int {
	return (bits.Len(uint(depth)) - 1) * (bits.Len(uint(tried)) - 1) / 4
}
