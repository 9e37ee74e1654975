package eval

import "github.com/onekingshogi/oneking/rules"

// Evaluator gives what Weights.Evaluate gives, faster for positions that are
// like earlier ones. It allocates nothing, and is for one goroutine.
//
// It caches an accumulator and its position for each square of the King (a
// refresh table), and updates it by the pieces that differ. A search returns to a
// square with few pieces changed, so a King move costs no more than another.
type Evaluator struct {
	linear  *linear
	network *network
	last    [rules.NumSquares]rules.Position // at first an empty board

	scores       [rules.NumSquares]packedScore   // for the linear model
	accumulators [rules.NumSquares][]accumulator // for a network: one for each tile
	areas        [rules.NumSquares]kingArea      // for one with attack inputs
	add, remove  featureList
}

// NewEvaluator returns an Evaluator that has seen no position.
func NewEvaluator(w *Weights) *Evaluator {
	e := &Evaluator{linear: w.linear, network: w.network}
	if n := w.network; n != nil {
		all := make([]accumulator, rules.NumSquares*len(n.tiles))
		for king := range e.accumulators {
			e.accumulators[king] = all[king*len(n.tiles):][:len(n.tiles)]
			n.update(e.accumulators[king], n.biases, []uint16{uint16(kingRows + king)}, nil)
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
		return e.linear.value(p, maps, e.scores[king], &e.add)
	}
	sums := e.accumulators[king]
	changedRows(last, p, &e.add, &e.remove)
	*last = *p
	if e.network.attacks {
		var area kingArea
		area.load(p, maps)
		changed := area.differences(&e.areas[king])
		e.add.addAreaRows(&area, changed)
		e.remove.addAreaRows(&e.areas[king], changed)
		e.areas[king] = area
	}
	e.network.update(sums, sums, e.add.features[:e.add.n], e.remove.features[:e.remove.n])
	e.add.n = 0
	var z kingZone
	z.load(p, maps)
	if e.network.attacks {
		e.add.addThreatRows(p, maps)
	} else {
		e.add.addNeighbourRows(&z)
	}
	e.add.addEscapeRows(p, &z)
	return e.network.output(p.Side(), sums, e.add.features[:e.add.n])
}
