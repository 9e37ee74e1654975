package eval

import "github.com/onekingshogi/oneking/rules"

// Evaluator gives what Weights.Evaluate gives, faster for positions that are
// like earlier ones. It allocates nothing, and is for one goroutine.
//
// It caches an accumulator and its position for each square of the King (a
// refresh table), and updates it by what differs. A search returns to a
// square with few pieces changed, so a King move costs no more than another.
type Evaluator struct {
	linear  *linear
	network *network
	last    [rules.NumSquares]rules.Position // at first an empty board

	scores       [rules.NumSquares]packedScore   // for the linear model
	accumulators [rules.NumSquares][]accumulator // for a network: one for each tile
	neighbours   [rules.NumSquares]uint64        // their states, without attack inputs
	areas        [rules.NumSquares]kingArea      // with attack inputs

	add, remove, extra rowList
	units              *accumulator // scratch space; allocated alone, which aligns it
}

// NewEvaluator returns an Evaluator that has seen no position.
func NewEvaluator(w *Weights) *Evaluator {
	e := &Evaluator{linear: w.linear, network: w.network, units: new(accumulator)}
	if n := w.network; n != nil {
		all := make([]accumulator, rules.NumSquares*len(n.tiles))
		for king := range e.accumulators {
			e.accumulators[king] = all[king*len(n.tiles):][:len(n.tiles)]
			copy(e.accumulators[king], n.biases)
			n.update(rules.Sente, e.accumulators[king], e.units, []uint16{uint16(kingRows + king)}, nil, nil)
		}
	}
	return e
}

// Evaluate returns the value of p for the side to move.
func (e *Evaluator) Evaluate(p *rules.Position) int {
	return e.EvaluateWith(p, p.AttackMaps())
}

// EvaluateWith is Evaluate for a caller that has p's attack maps already.
func (e *Evaluator) EvaluateWith(p *rules.Position, maps *rules.AttackMaps) int {
	king := p.King()
	last := &e.last[king]
	if e.linear != nil {
		e.scores[king] += e.linear.delta(last, p)
		*last = *p
		return e.linear.value(p, maps, e.scores[king])
	}
	changedRows(last, p, &e.add, &e.remove)
	e.network.prefetch(e.add.all())
	*last = *p
	var z kingZone
	z.load(p, maps)
	e.extra.n = 0
	e.extra.addEscapeRows(p, &z)
	if e.network.attacks {
		var area kingArea
		area.load(p, maps)
		changed := area.differences(&e.areas[king])
		e.add.addAreaRows(&area, changed)
		e.remove.addAreaRows(&e.areas[king], changed)
		e.areas[king] = area
		e.extra.addThreatRows(p, maps)
	} else {
		states := z.states(rules.Sente)
		changed := states ^ e.neighbours[king]
		changed |= changed >> 2
		changed |= changed >> 1
		e.add.addNeighbourRows(states, changed)
		e.remove.addNeighbourRows(e.neighbours[king], changed)
		e.neighbours[king] = states
	}
	return e.network.update(p.Side(), e.accumulators[king], e.units, e.add.all(), e.remove.all(), e.extra.all())
}
