package engine

import (
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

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
		return e.evaluator.Evaluate(p)
	}

	// 3. No line from here can beat a mate that is already known.
	pv := beta-alpha > 1
	if alpha, beta = max(alpha, ply-Mate), min(beta, Mate-ply-1); alpha >= beta {
		return alpha
	}

	// 4. The static value, which means little in check, and cannot see a mate. Far from
	// the leaves the hash table is likely to have it. Near them, working it out fills
	// the time that the slot takes to come from memory.
	n.control, n.static = p.Control(p.Side()), noScore
	key := tableKey(p)
	slot := e.table.slot(key)
	switch {
	case p.InCheck():
	case depth > 1 && slot.key == key:
		n.static = int(slot.static)
	default:
		if m := mateInOne(p, &e.stack[ply+1].position, n.control); m != rules.NoMove {
			n.pv[0], n.pvSize = m, 1
			return Mate - ply - 1
		}
		n.static = e.evaluator.EvaluateWith(p, n.control)
	}

	// 5. The hash table. A position that has stood before is nearer an ending than
	// it was when stored.
	var known entry
	if slot.key == key {
		known = *slot
		score := fromHere(int(known.score), -ply)
		if !pv && !v.repeated && int(known.depth) >= max(depth, 0) && known.settles(score, beta) {
			return score
		}
	}

	// 6. Ways to spare the moves, judging by that value.
	best := -infinity
	switch {
	case p.InCheck():
	case depth <= 0: // the side to move need not capture
		if best = n.static; best >= beta {
			return best
		}
	case pv || decisive(beta):
	case depth <= 7 && n.static-standBase-standMargin*depth >= beta: // too far ahead to be caught
		return (n.static + beta) / 2
	case depth <= 3 && n.static+razorMargin*depth <= alpha: // too far behind for a quiet move to help
		depth, best = 0, n.static
	case depth >= 2 && n.static >= beta+passMargin:
		if e.holdsAfterPass(ply, depth, beta) || e.stopped {
			return beta
		}
	}

	// 7. Without a move to try first, a deep search is mostly waste.
	if known.move == rules.NoMove && depth >= 4 {
		depth--
	}

	// 8. The moves.
	*count++
	n.picker.start(p, known.move, depth > 0)
	best, move := e.searchMoves(ply, depth, alpha, beta, best)
	*count--
	if e.stopped {
		return 0
	}

	// 9. Remember. A score that rests on how the position was reached is no fact about it.
	kind := exact
	switch {
	case n.dependsOn < e.path.root+ply:
		kind = noBound
	case best >= beta:
		kind = lower
	case best <= alpha:
		kind = upper
	}
	e.table.store(slot, key, move, fromHere(best, ply), n.static, max(depth, 0), kind)
	return best
}

// holdsAfterPass reports whether the side to move would reach beta even without
// moving. Having no move loses here, so that proves nothing for a player who is
// nearly out of moves.
func (e *Engine) holdsAfterPass(ply, depth, beta int) bool {
	n := &e.stack[ply]
	p := &n.position
	justPassed := n.floor == e.path.root+ply
	if justPassed || p.Army(p.Side()).Count() < 4 || !e.play(ply, rules.NoMove) {
		return false
	}
	return -e.search(ply+1, max(0, depth-1-(passReduction+4*depth)/16), -beta, 1-beta) >= beta
}

// searchMoves tries a node's moves, and returns the best score and any move
// that raised alpha. Best is what the node scores without a move.
func (e *Engine) searchMoves(ply, depth, alpha, beta, best int) (int, rules.Move) {
	n, child := &e.stack[ply], &e.stack[ply+1]
	child.killers = [2]rules.Move{}
	n.tried, n.failed = 0, n.failedRoom[:0]
	pv := beta-alpha > 1
	alpha = max(alpha, best)
	var bestMove rules.Move

	for m := e.next(n, alpha); m != rules.NoMove; m = e.next(n, alpha) {
		// Nothing is skipped until some move holds, so a loss is never claimed wrongly.
		if best >= -eval.MaxScore && e.hopeless(n, m, depth, alpha) {
			continue
		}
		if !e.play(ply, m) {
			break
		}
		score := e.searchChild(ply, m, depth, alpha, beta, pv)
		if e.stopped {
			break
		}
		n.tried++
		n.dependsOn = min(n.dependsOn, child.dependsOn)
		if best = max(best, score); score > alpha {
			alpha, bestMove = score, m
			n.extendPV(m, child)
		}
		quiet := depth > 0 && !n.position.IsCapture(m)
		if score >= beta {
			n.dependsOn = child.dependsOn // one refutation is enough
			if quiet {
				e.learn(n, m, depth)
			}
			break
		}
		if quiet && len(n.failed) < cap(n.failed) {
			n.failed = append(n.failed, m)
		}
		if depth > 0 && !n.picker.checksOnly && best >= -eval.MaxScore && n.futile(depth, alpha) {
			n.picker.wantChecksOnly(&n.position)
		}
	}
	return max(best, ply-Mate), bestMove
}

// searchChild scores a move that has just been played from a ply. Moves after
// the first only have to prove worse than it, and late ones get less depth for that.
func (e *Engine) searchChild(ply int, m rules.Move, depth, alpha, beta int, pv bool) int {
	if depth <= 0 {
		return -e.search(ply+1, depth-1, -beta, -alpha)
	}
	next := depth - 1 + e.extension(ply, m)
	if e.stack[ply].tried == 0 {
		return -e.search(ply+1, next, -beta, -alpha)
	}
	less := max(0, min(e.reduction(ply, m, depth, pv), next-1))
	score := -e.search(ply+1, next-less, -alpha-1, -alpha)
	if score > alpha && less > 0 && !e.stopped {
		score = -e.search(ply+1, next, -alpha-1, -alpha)
	}
	if score > alpha && score < beta && !e.stopped {
		score = -e.search(ply+1, next, -beta, -alpha)
	}
	return score
}
