package eval

import "github.com/onekingshogi/oneking/rules"

// Evaluator follows a search up and down its line of play, and updates the
// value by what has changed. It gives what Weights.Evaluate gives, and allocates
// nothing. It is for one goroutine.
type Evaluator struct {
	linear  *linear
	frames  []frame
	tracker *tracker // for a network, in place of those two
	scratch featureList
}

// frame holds the linear model's sums at one ply.
type frame struct {
	placed, relative pair
	// ready says that relative is up to date. A King move changes all its terms,
	// and many positions are never evaluated, so they are put off until one is.
	ready bool
}

// NewEvaluator returns an Evaluator for lines of up to plies moves.
func NewEvaluator(w *Weights, plies int) *Evaluator {
	if w.network != nil {
		return &Evaluator{tracker: newTracker(w.network)}
	}
	return &Evaluator{linear: w.linear, frames: make([]frame, plies+1)}
}

// Reset makes p the position at ply 0.
func (e *Evaluator) Reset(p *rules.Position) {
	if e.linear != nil {
		e.frames[0] = frame{e.linear.placed(p), e.linear.aroundKing(p), true}
	}
}

// Play notes that m, or a pass if it is NoMove, is played from p, the position
// at a ply.
func (e *Evaluator) Play(ply int, p *rules.Position, m rules.Move) {
	if e.linear != nil {
		e.linear.advance(&e.frames[ply+1], &e.frames[ply], p, m)
	}
}

// Evaluate returns the value of p, the position at a ply, for the side to move.
func (e *Evaluator) Evaluate(ply int, p *rules.Position) int {
	return e.EvaluateWith(ply, p, p.Control(p.Side()))
}

// EvaluateWith is Evaluate for a caller that has p.Control(p.Side()) already.
func (e *Evaluator) EvaluateWith(ply int, p *rules.Position, control rules.Ring) int {
	if e.linear == nil {
		return e.tracker.value(p, control, e.tracker.follow(p), &e.scratch)
	}
	f := &e.frames[ply]
	if !f.ready {
		f.relative, f.ready = e.linear.aroundKing(p), true
	}
	return e.linear.value(p, control, f.placed+f.relative, &e.scratch)
}
