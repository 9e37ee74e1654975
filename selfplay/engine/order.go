package engine

import (
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// scoreMoves fills the node's queue with moves and their scores. It leaves out those
// tried already, and with checksOnly those that do not look like checks. Any drops
// must come last.
func (s *searcher) scoreMoves(n *node, moves []rules.Move, tried [3]rules.Move, checksOnly bool) {
	p, queue := &n.position, &n.picker.queue
	us, king := p.Side(), p.King()
	toSquare, toOffset := &s.history.toSquare[us], &s.history.toOffset[us]
	var count uint
	for i, m := range moves {
		if m.IsDrop() {
			count = s.scoreDrops(n, moves[i:], tried, checksOnly, count)
			break
		}
		to := m.To()
		at, piece := offset(p, to), p.At(m.From())
		near := &offsets[at]
		checks := int(near.checkers >> (promoted(piece, m) % rules.NumPieces) & 1)
		if checksOnly && checks == 0 || m == tried[0] || m == tried[1] || m == tried[2] {
			continue
		}
		what := uint16(piece.Kind())
		score := int(toSquare[what][to]) + int(toOffset[what][at]) + int(s.history.continuation[continuationIndex(n, what, to)]) +
			checks*s.params[checkBonus] - int(near.distance)*s.params[distancePenalty]
		switch from := m.From(); {
		case p.IsCapture(m):
			score = 3*maxHistory + 4*pieceValue[p.At(to).Kind()] - pieceValue[what%16]/8
		case from != king:
			score += s.params[approachBonus] * min(int(offsets[offset(p, from)].away-near.away), 1)
		case n.control&near.ring != 0:
			score += s.params[counterCheckBonus]
		}
		if m.Promotes() {
			score += s.params[promotionBonus]
		}
		queue.moves[count&indexMask] = newScoredMove(score, m, count)
		count++
	}
	queue.fill(count)
}

// scoreDrops adds drops to a queue that holds count moves, and returns the new count.
// Drops are many and come a kind at a time, so what they share is worked out once.
func (s *searcher) scoreDrops(n *node, drops []rules.Move, tried [3]rules.Move, checksOnly bool, count uint) uint {
	p, queue := &n.position, &n.picker.queue
	king := grid[p.King()&127]
	for len(drops) > 0 {
		first := drops[0]
		what, checker := movingKind(p, first), uint32(1)<<p.Moved(first)
		toSquare, toOffset := &s.history.toSquare[p.Side()][what], &s.history.toOffset[p.Side()][what]
		replies := continuationIndex(n, what, 0)
		bonus, penalty := s.params[dropBonus], s.params[distancePenalty]
		for ; len(drops) > 0 && drops[0].From() == first.From(); drops = drops[1:] {
			m := drops[0]
			at := (grid[m.To()] - king) % 512
			near := &offsets[at]
			score := bonus + int(toSquare[m.To()]) + int(toOffset[at]) + int(s.history.continuation[replies+uint16(m.To())]) - int(near.distance)*penalty
			wanted := !checksOnly
			if near.checkers&checker != 0 {
				score, wanted = score+s.params[checkBonus], true
			}
			queue.moves[count&indexMask] = newScoredMove(score, m, count)
			if wanted && m != tried[0] && m != tried[1] && m != tried[2] {
				count++
			}
		}
	}
	return count
}

// sortRootMoves orders moves in place, with first, if it is among them, at the front.
func (s *searcher) sortRootMoves(n *node, moves []rules.Move, first rules.Move) {
	s.scoreMoves(n, moves, [3]rules.Move{}, false)
	order := n.picker.queue.moves[:len(moves)]
	for i, r := range order {
		score := int(r >> 32)
		if r.move() == first {
			score = 1 << 20
		}
		order[i] = newScoredMove(-score, r.move(), 0)
	}
	slices.Sort(order)
	for i, r := range order {
		moves[i] = r.move()
	}
}
