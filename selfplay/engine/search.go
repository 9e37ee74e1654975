package engine

import (
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/repetition"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/tt"
)

// search returns the score of the position at a ply, or a bound on it outside
// the window. At a depth of 0 or less it is the quiescence search. Once the
// search is stopped, the value means nothing.
func (s *searcher) search(ply, depth, alpha, beta int) int {
	n := &s.stack[ply]
	p := &n.position
	n.pvSize, n.dependsOn = 0, repetition.Independent

	// 1. Repetition, which the hash table cannot know.
	repeated := false
	if s.path.MayRepeat(p.Key()) {
		v := s.path.Judge(p, ply, n.floor)
		if v.Kind >= repetition.Cycle {
			n.dependsOn = v.DependsOn
			return repetitionScore(v, ply)
		}
		repeated = v.Kind == repetition.Seen
	}

	// 2. The horizon. Evasions often check back, so quiescence would not end by itself.
	if depth <= -s.params[quiescencePlies] || ply >= maxPly-1 {
		if !p.HasMoves() {
			return ply - Mate
		}
		return s.evaluator.Evaluate(p)
	}

	// 3. Mate distance pruning: no line from here can beat a mate that is already known.
	pv := beta-alpha > 1
	if alpha, beta = max(alpha, ply-Mate), min(beta, Mate-ply-1); alpha >= beta {
		return alpha
	}

	// 4. Mate in one and the static evaluation, or in check the attack maps. Working them
	// out fills the time that the hash table's slot takes to come from memory.
	if !p.InCheck() {
		if m := s.evaluate(ply); m != rules.NoMove {
			n.pv[0], n.pvSize = m, 1
			return Mate - ply - 1
		}
	} else {
		n.attacks()
	}

	// 5. Hash cut-off. A repeated position gets none, since it is nearer an ending
	// than it was when stored.
	var hashMove rules.Move
	key := tt.Key(p)
	slot := s.hash.Slot(key)
	if entry, found := s.hash.Load(slot, key); found {
		hashMove = entry.Move()
		score := scoreToHash(entry.Score(), -ply)
		if !pv && !repeated && entry.Depth() >= max(depth, 0) && entry.CutsOff(score, beta) {
			return score
		}
	}

	// 6. Stand pat, reverse futility and null move.
	best := -infinity
	switch {
	case p.InCheck():
	case depth <= 0: // stand pat: the side to move need not capture
		if best = n.static; best >= beta {
			return standPat(best, beta)
		}
	case pv || decisive(beta):
	case s.reverseFutile(n, depth, beta):
		return max(beta, (n.static+beta)/2)
	case depth >= 2 && n.static >= beta+s.params[nullMoveMargin]:
		if s.nullMoveFailsHigh(ply, depth, beta) || s.stopped {
			return beta
		}
	}

	// 7. Internal iterative reduction: without a hash move, a deep search is mostly waste.
	if hashMove == rules.NoMove && depth >= 4 {
		depth--
	}

	// 8. The moves.
	var move rules.Move
	s.path.Enter(p.Key())
	n.picker.start(p, hashMove, depth)
	if depth > 0 {
		best, move = s.searchMoves(ply, depth, alpha, beta)
	} else {
		best, move = s.quiescenceMoves(ply, depth, alpha, beta, best)
	}
	s.path.Leave(p.Key())
	if s.stopped {
		return 0
	}

	if depth > 0 {
		if best >= beta && !decisive(best) && !decisive(beta) {
			best = (best*depth + beta) / (depth + 1) // the shallower a cut-off, the less its margin means
		}
		s.corrections.update(n, depth, best, move)
		if best <= alpha {
			s.rewardLastMove(ply, depth)
		}
	}

	// 9. Store the result. A score that rests on how the position was reached is no fact about it.
	// Nor is a cycle's verdict, since another path may already have entered that cycle.
	bound := tt.Exact
	switch {
	case n.dependsOn < ply || decisive(best) && !IsMate(best):
		bound = tt.NoBound
	case best >= beta:
		bound = tt.Lower
	case best <= alpha:
		bound = tt.Upper
	}
	s.hash.Store(slot, key, move, scoreToHash(best, ply), max(depth, 0), bound)
	return best
}

// standPat returns the score of an evaluation that reaches beta. It is drawn towards
// beta, since no search stands behind it.
func standPat(static, beta int) int {
	if decisive(beta) {
		return static
	}
	return static - (static-beta)*3/8
}

// searchMoves is the move loop of the main search. It returns the best score,
// and any move that raised alpha.
func (s *searcher) searchMoves(ply, depth, alpha, beta int) (int, rules.Move) {
	n, child := &s.stack[ply], &s.stack[ply+1]
	if s.training != nil {
		s.sample(ply, depth, alpha)
	}
	n.moveCount, n.quietsTried = 0, n.quietsRoom[:0]
	pv := beta-alpha > 1
	best, bestMove := -infinity, rules.NoMove
	// Futility pruning: skip quiet moves, and assume that they score the static evaluation.
	if s.futile(n, depth, alpha) {
		best, n.picker.pruning, n.picker.checksOnly = n.static, true, true
	}

	sharing := s.busy != nil && depth >= minDeferralDepth
	n.picker.deferred = n.picker.deferredRoom[:0]
	for {
		var m rules.Move
		if sharing {
			m = s.nextSharedMove(ply, depth, alpha)
		} else {
			m = s.nextUnprunedMove(ply, depth, alpha)
		}
		if m == rules.NoMove || !s.makeMove(ply, m) {
			break
		}
		if sharing {
			s.busy.enter(child.position.Key())
		}
		score := s.searchChild(ply, m, depth, alpha, beta, pv)
		if sharing {
			s.busy.leave(child.position.Key())
		}
		if s.stopped {
			break
		}
		n.moveCount++
		n.dependsOn = min(n.dependsOn, child.dependsOn)
		if best = max(best, score); score > alpha {
			alpha, bestMove = score, m
			n.extendPV(m, child)
		}
		quiet := !n.position.IsCapture(m)
		if score >= beta {
			n.dependsOn = child.dependsOn // one refutation is enough
			if quiet {
				s.updateHistories(n, m, depth)
			}
			break
		}
		if quiet && len(n.quietsTried) < cap(n.quietsTried) {
			n.quietsTried = append(n.quietsTried, m)
		}
		// Nothing is pruned until some move avoids a forced loss, so one is never claimed wrongly.
		n.picker.pruning = best >= -eval.MaxScore
		n.picker.checksOnly = n.picker.pruning && s.futile(n, depth, alpha)
	}
	return max(best, ply-Mate), bestMove
}

// searchChild scores a move that has just been played from a ply, by principal
// variation search: later moves get a null window and a reduced depth first.
func (s *searcher) searchChild(ply int, m rules.Move, depth, alpha, beta int, pv bool) int {
	next := depth - 1 + s.extension(ply, m)
	if s.stack[ply].moveCount == 0 {
		return -s.search(ply+1, next, -beta, -alpha)
	}
	reduction := max(0, min(s.lateMoveReduction(ply, m, depth, pv), next-1))
	score := -s.search(ply+1, next-reduction, -alpha-1, -alpha)
	if score > alpha && reduction > 0 && !s.stopped {
		reduced := next - reduction
		if score < alpha+s.params[lmrSlightGain] {
			next--
		}
		if next > reduced {
			score = -s.search(ply+1, next, -alpha-1, -alpha)
		}
	}
	if score > alpha && score < beta && !s.stopped {
		score = -s.search(ply+1, next, -beta, -alpha)
	}
	return score
}
