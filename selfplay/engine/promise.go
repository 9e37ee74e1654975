package engine

import (
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// rank scores moves for ordering, into the node's ranking. It leaves out those
// tried already, and with checksOnly those that do not look like checks. Any drops
// must come last.
func (e *Engine) rank(n *node, moves []rules.Move, tried [3]rules.Move, checksOnly bool) {
	p, waiting := &n.position, &n.picker.waiting
	us, king := p.Side(), p.King()
	byPlace, byOffset := &e.history.byPlace[us], &e.history.byOffset[us]
	var count uint
	for i, m := range moves {
		if m.IsDrop() {
			count = e.rankDrops(n, moves[i:], tried, checksOnly, count)
			break
		}
		to := m.To()
		at, piece := offset(p, to), p.At(m.From())
		near := &surroundings[at]
		checks := int(near.checkers >> (promoted(piece, m) % rules.NumPieces) & 1)
		if checksOnly && checks == 0 || m == tried[0] || m == tried[1] || m == tried[2] {
			continue
		}
		what := uint16(piece.Kind())
		score := int(byPlace[what][to]) + int(byOffset[what][at]) + int(e.history.byReply[replyIndex(n, what, to)]) +
			checks*checkBonus - int(near.penalty)
		switch from := m.From(); {
		case p.IsCapture(m):
			score = 3*maxHistory + 4*worth[p.At(to).Kind()] - worth[what%16]/8
		case from != king:
			score += approachBonus * min(int(surroundings[offset(p, from)].away-near.away), 1)
		case n.control&near.ring != 0:
			score += counterBonus
		}
		if m.Promotes() {
			score += promotionBonus
		}
		waiting.moves[count&indexMask] = newRanked(score, m, count)
		count++
	}
	waiting.close(count)
}

// rankDrops goes on where rank has counted some moves, and returns the new count.
// Drops are many and come a kind at a time, so what they share is worked out once.
func (e *Engine) rankDrops(n *node, drops []rules.Move, tried [3]rules.Move, checksOnly bool, count uint) uint {
	p, waiting := &n.position, &n.picker.waiting
	king := grid[p.King()&127]
	for len(drops) > 0 {
		first := drops[0]
		what, checker := mover(p, first), uint32(1)<<p.Moved(first)
		byPlace, byOffset := &e.history.byPlace[p.Side()][what], &e.history.byOffset[p.Side()][what]
		replies := replyIndex(n, what, 0)
		for ; len(drops) > 0 && drops[0].From() == first.From(); drops = drops[1:] {
			m := drops[0]
			at := (grid[m.To()] - king) % 512
			near := &surroundings[at]
			score := dropBonus + int(byPlace[m.To()]) + int(byOffset[at]) + int(e.history.byReply[replies+uint16(m.To())]) - int(near.penalty)
			wanted := !checksOnly
			if near.checkers&checker != 0 {
				score, wanted = score+checkBonus, true
			}
			waiting.moves[count&indexMask] = newRanked(score, m, count)
			if wanted && m != tried[0] && m != tried[1] && m != tried[2] {
				count++
			}
		}
	}
	return count
}

// sortAll orders moves in place, with first, if it is among them, at the front.
func (e *Engine) sortAll(n *node, moves []rules.Move, first rules.Move) {
	e.rank(n, moves, [3]rules.Move{}, false)
	order := n.picker.waiting.moves[:len(moves)]
	for i, r := range order {
		score := int(r >> 32)
		if r.move() == first {
			score = 1 << 20
		}
		order[i] = newRanked(-score, r.move(), 0)
	}
	slices.Sort(order)
	for i, r := range order {
		moves[i] = r.move()
	}
}
