package engine

import "github.com/onekingshogi/oneking/rules"

// history scores quiet moves by how often they have refuted others.
type history struct {
	// byPlace is indexed by side, by what moves, and by where to.
	byPlace [2][32][128]int16
}

const maxHistory = 1 << 13

func (h *history) counter(p *rules.Position, m rules.Move) *int16 {
	what := p.Moved(m).Kind()
	if m.IsDrop() {
		what += 16
	}
	return &h.byPlace[p.Side()][what&31][m.To()]
}

func (h *history) score(p *rules.Position, m rules.Move) int { return int(*h.counter(p, m)) }

// reward moves a score towards ±maxHistory, by less the nearer it is.
func (h *history) reward(p *rules.Position, m rules.Move, bonus int) {
	c := h.counter(p, m)
	*c += int16(bonus - int(*c)*max(bonus, -bonus)/maxHistory)
}

// learn records that a quiet move refuted a node after others had failed to.
func (e *Engine) learn(n *node, best rules.Move, failed []rules.Move, depth int) {
	if n.killers[0] != best {
		n.killers = [2]rules.Move{best, n.killers[0]}
	}
	bonus := min(150*depth, 1500)
	e.history.reward(&n.position, best, bonus)
	for _, m := range failed {
		e.history.reward(&n.position, m, -bonus)
	}
}
