package engine

import (
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/offset"
)

// history scores quiet moves by how often they have refuted others. Each table
// is indexed by side and by what moves, and then by where to.
type history struct {
	toSquare [2][32][128]int16
	// toOffset takes the destination relative to the King.
	toOffset [2][32][offset.Count]int16
	// continuation takes the move before into account too. It is hashed, so that it is
	// small enough to clear for each game.
	continuation [1 << 16]int16
	// counterMoves holds the quiet move that last refuted each move, hashed likewise.
	counterMoves [1 << 14]rules.Move
}

const maxHistory = 1 << 12

// movingKind numbers what moves, telling a drop from a move of the same kind.
func movingKind(p *rules.Position, m rules.Move) uint16 {
	if m.IsDrop() {
		return (16 + uint16(m.Dropped())) % 32
	}
	return uint16(p.At(m.From()).Kind())
}

// continuationBase returns where in continuation the replies to a move start.
func continuationBase(p *rules.Position, m rules.Move) uint16 {
	return uint16((uint32(p.Side())<<12 | uint32(movingKind(p, m))<<7 | uint32(m.To())) * 0x9E3779B1 >> 16)
}

func continuationIndex(n *node, what uint16, to rules.Square) uint16 {
	return n.continuation + what*rules.NumSquares + uint16(to)
}

// sum adds up the counters of a move by a movingKind.
func (h *history) sum(n *node, what uint16, to rules.Square) int {
	side := n.position.Side()
	return int(h.toSquare[side][what][to]) + int(h.toOffset[side][what][offset.Between(to, n.position.King())]) +
		int(h.continuation[continuationIndex(n, what, to)])
}

func (h *history) update(n *node, m rules.Move, bonus int) {
	p := &n.position
	what, to := movingKind(p, m), m.To()
	addWithGravity(&h.toSquare[p.Side()][what][to], bonus)
	addWithGravity(&h.toOffset[p.Side()][what][fromKing(p, to)], bonus)
	addWithGravity(&h.continuation[continuationIndex(n, what, to)], bonus)
}

// addWithGravity applies a bonus to a counter: the nearer that is to ±maxHistory, the less it moves.
func addWithGravity(counter *int16, bonus int) {
	*counter += int16(bonus - int(*counter)*max(bonus, -bonus)/maxHistory)
}

// chooseKillers makes the counter move a node's second killer. Without one, a free place
// goes to the mover's killer of two plies before.
func (s *searcher) chooseKillers(ply int) {
	n := &s.stack[ply]
	switch m := s.history.counterMoves[n.continuation>>2]; {
	case m != n.killers[0] && m != rules.NoMove && n.position.IsLegal(m):
		n.killers[1] = m
	case ply >= 2 && n.killers[1] == rules.NoMove && s.stack[ply-2].killers[0] != n.killers[0]:
		n.killers[1] = s.stack[ply-2].killers[0]
	}
}

// updateHistories records that a quiet move caused a cut-off, after others had failed to.
func (s *searcher) updateHistories(n *node, best rules.Move, depth int) {
	if n.killers[0] != best && !n.position.InCheck() {
		n.killers = [2]rules.Move{best, n.killers[0]}
	}
	s.history.counterMoves[n.continuation>>2] = best
	if depth <= 2 && len(n.quietsTried) == 0 {
		return // the order was right, and so shallow a cut-off says little
	}
	s.history.update(n, best, min(s.params[historyBonus]*depth, maxHistory/2))
	for _, m := range n.quietsTried {
		s.history.update(n, m, -min(s.params[historyMalus]*depth, maxHistory/2))
	}
}

// rewardLastMove credits the quiet move that led to a node which has failed low, unless it was tried first.
func (s *searcher) rewardLastMove(ply, depth int) {
	if n, parent := &s.stack[ply], &s.stack[ply-1]; depth >= 2 && n.last != rules.NoMove && !n.took && parent.moveCount > 0 {
		s.history.update(parent, n.last, min(s.params[historyFailLow]*depth, maxHistory/2))
	}
}
