package engine

import (
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// rank scores moves for ordering, into the node's ranking. It leaves out those
// tried already, and with checksOnly those that do not look like checks.
func (e *Engine) rank(n *node, moves []rules.Move, tried [3]rules.Move, checksOnly bool) {
	p, waiting := &n.position, &n.picker.waiting
	us, king := p.Side(), p.King()
	byPlace, byOffset := &e.history.byPlace[us], &e.history.byOffset[us]
	var count uint
	for _, m := range moves {
		to := m.To()
		at := offset(p, to)
		near := &surroundings[at]
		checks := int(near.checkers >> (arriving(p, m) % rules.NumPieces) & 1)
		if checksOnly && checks == 0 || m == tried[0] || m == tried[1] || m == tried[2] {
			continue
		}
		what := mover(p, m)
		score := int(byPlace[what][to]) + int(byOffset[what][at]) + int(e.history.byReply[replyIndex(n, what, to)]) +
			checks*checkBonus - int(near.penalty)
		switch from := m.From(); {
		case m.IsDrop():
			score += dropBonus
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
