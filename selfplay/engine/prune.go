package engine

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

// minNullMovePieces is how many pieces a side needs on the board to try the null
// move. Having no move loses here, so with fewer it may well be in zugzwang.
const minNullMovePieces = 4

// nullMoveFailsHigh reports whether the side to move would reach beta even without moving.
func (s *searcher) nullMoveFailsHigh(ply, depth, beta int) bool {
	n := &s.stack[ply]
	p := &n.position
	afterNullMove := n.floor == ply
	if afterNullMove || p.ByColor(p.Side()).Count() < minNullMovePieces || !s.makeMove(ply, rules.NoMove) {
		return false
	}
	return -s.search(ply+1, max(0, depth-1-(s.params[nullMoveReduction]+4*depth)/16), -beta, 1-beta) >= beta
}

// nextUnprunedMove returns the next move of the main search that is not pruned, or NoMove.
func (s *searcher) nextUnprunedMove(ply, depth, alpha int) rules.Move {
	for n := &s.stack[ply]; ; {
		switch m := s.nextMove(ply, alpha); {
		case m == rules.NoMove || !n.picker.pruning:
			return m
		case n.picker.unlikely():
			return rules.NoMove
		case !s.prunes(n, m, depth):
			return m
		}
	}
}

// prunes reports whether the main search skips a move, by SEE or futility.
func (s *searcher) prunes(n *node, m rules.Move, depth int) bool {
	k, p := &n.picker, &n.position
	switch {
	case declinesPromotion(p, m):
		return true
	case p.IsCapture(m):
		return k.byPolicy && !p.InCheck() && !n.seeAtLeast(m, -s.params[seeBadCapture]*depth)
	}
	return k.checksOnly && !looksLikeCheck(p, m)
}

// unlikely reports whether the last move picked, and so every later one, has too small a chance of raising alpha.
func (k *movePicker) unlikely() bool { return k.byPolicy && k.logit < k.leastLogit }

// Each iteration affords less likely moves than the last, until widestIteration.
const usualIteration, widestIteration = 4, 10

// leastLogit returns the logit below which a node's moves are pruned.
func (s *searcher) leastLogit(n *node) int {
	switch depth, inCheck := n.picker.depth, n.position.InCheck(); {
	case depth <= 0 && inCheck:
		return s.params[oddsQuiescenceEvasion]
	case depth <= 0:
		return s.params[oddsQuiescenceDrop]
	case inCheck:
		return s.params[oddsEvasionBase] - s.params[oddsEvasionGrowth]*depth
	default:
		return s.params[oddsBase] - s.params[oddsGrowth]*depth - s.params[oddsIteration]*(min(s.iteration, widestIteration)-usualIteration)
	}
}

// likelyRootMoves returns how many of the root's moves are worth searching at a depth, once one of
// them avoids a forced loss. A search for several lines must score them all.
func (s *searcher) likelyRootMoves(depth int) int {
	r := &s.root
	if s.shared.limits.Lines > 1 || len(r.logits) == 0 || s.stack[0].position.InCheck() || sparse(&s.stack[0].position) {
		return len(r.moves)
	}
	least, count := r.logits[0]+s.params[oddsRootBase]-s.params[oddsRootGrowth]*depth, len(r.moves)
	for i := len(r.logits) - 1; i >= 0 && r.logits[i] < least; i-- {
		count--
	}
	return min(max(count, 1+depth), len(r.moves))
}

// futile reports whether the side to move is so far behind, so near the horizon,
// that a quiet move must check to help.
func (s *searcher) futile(n *node, depth, alpha int) bool {
	p := &n.position
	return depth <= 5 && !p.InCheck() &&
		n.static+s.params[futilityBase]+s.params[futilityMargin]*depth+s.params[futilityHand]*kindsInHand(p, p.Side()) <= alpha
}

// reverseFutile reports whether the side to move is so far ahead that the opponent cannot catch up before the horizon.
func (s *searcher) reverseFutile(n *node, depth, beta int) bool {
	p := &n.position
	return depth <= 7 &&
		n.static-s.params[reverseFutilityBase]-s.params[reverseFutilityMargin]*depth-s.params[reverseFutilityHand]*kindsInHand(p, p.Side().Other()) >= beta
}

// kindsInHand measures how much a player can change with one move.
func kindsInHand(p *rules.Position, c rules.Color) int { return bits.OnesCount16(p.Hand(c).Kinds()) }

// declinesPromotion reports whether a pawn, bishop or rook could promote and
// does not. They lose no move by promoting, so that is hardly ever right.
func declinesPromotion(p *rules.Position, m rules.Move) bool {
	kinds := &promotingKinds[p.Side()]
	return !m.IsDrop() && !m.Promotes() && (kinds[m.From()]|kinds[m.To()])>>p.At(m.From()).Kind()&1 != 0
}

// promotingKinds has a bit for each kind that should promote, on the squares of each player's zone.
var promotingKinds = func() (table [2][128]uint32) {
	const kinds = 1<<rules.Pawn | 1<<rules.Bishop | 1<<rules.Rook
	for s := range rules.Square(rules.NumSquares) {
		if s.Rank() <= 3 {
			table[rules.Sente][s], table[rules.Gote][s.Flip()] = kinds, kinds
		}
	}
	return table
}()
