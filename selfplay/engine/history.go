package engine

import "github.com/onekingshogi/oneking/rules"

// history scores quiet moves by how often they have refuted others. Each table
// is indexed by side and by what moves, and then by where to.
type history struct {
	byPlace [2][32][128]int16
	// byOffset takes the destination relative to the King.
	byOffset [2][32][512]int16
	// byReply takes the move before into account too. It is hashed, so that it is
	// small enough to clear for each game.
	byReply [1 << 16]int16
}

const maxHistory = 1 << 12

// mover numbers what moves, telling a drop from a move of the same kind.
func mover(p *rules.Position, m rules.Move) uint16 {
	if m.IsDrop() {
		return (16 + uint16(m.Dropped())) % 32
	}
	return uint16(p.At(m.From()).Kind())
}

// replyContext returns where in byReply the replies to a move start.
func replyContext(p *rules.Position, m rules.Move) uint16 {
	return uint16((uint32(p.Side())<<12 | uint32(mover(p, m))<<7 | uint32(m.To())) * 0x9E3779B1 >> 16)
}

func replyIndex(n *node, what uint16, to rules.Square) uint16 {
	return n.context + what*rules.NumSquares + uint16(to)
}

func (h *history) counters(n *node, m rules.Move) (place, near, reply *int16) {
	p := &n.position
	what, to := mover(p, m), m.To()
	return &h.byPlace[p.Side()][what][to], &h.byOffset[p.Side()][what][offset(p, to)], &h.byReply[replyIndex(n, what, to)]
}

func (h *history) score(n *node, m rules.Move) int {
	place, near, reply := h.counters(n, m)
	return int(*place) + int(*near) + int(*reply)
}

// reward moves a move's scores towards ±maxHistory, by less the nearer they are.
func (h *history) reward(n *node, m rules.Move, bonus int) {
	place, near, reply := h.counters(n, m)
	for _, c := range [...]*int16{place, near, reply} {
		*c += int16(bonus - int(*c)*max(bonus, -bonus)/maxHistory)
	}
}

// learn records that a quiet move refuted a node after others had failed to.
func (e *Engine) learn(n *node, best rules.Move, depth int) {
	if n.killers[0] != best && !n.position.InCheck() {
		n.killers = [2]rules.Move{best, n.killers[0]}
	}
	e.history.reward(n, best, min(historyBonus*depth, maxHistory/2))
	for _, m := range n.failed {
		e.history.reward(n, m, -min(historyMalus*depth, maxHistory/2))
	}
}
