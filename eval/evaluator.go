package eval

import "github.com/onekingshogi/oneking/rules"

// Evaluator follows a search up and down its line of play, and updates the
// value move by move. It gives what Weights.Evaluate gives, and allocates
// nothing. It is for one goroutine.
type Evaluator struct {
	linear  *linear
	network *network
	frames  []frame
	sums    []accumulator
	scratch featureList
}

// frame holds the state of one ply. Many positions are never evaluated, so work
// is put off until one is.
type frame struct {
	// ready says that pieces, or for a network the ply's sums, are up to date.
	ready  bool
	pieces pair
	// The network's rows that the move to this ply added and removed.
	changed     int
	add, remove [2]uint16
}

// NewEvaluator returns an Evaluator for lines of up to plies moves.
func NewEvaluator(w *Weights, plies int) *Evaluator {
	e := &Evaluator{linear: w.linear, network: w.network, frames: make([]frame, plies+1)}
	if w.network != nil {
		e.sums = make([]accumulator, plies+1)
	}
	return e
}

// Reset makes p the position at ply 0.
func (e *Evaluator) Reset(p *rules.Position) {
	e.frames[0].ready = true
	if e.network != nil {
		e.network.refresh(&e.sums[0], p)
	} else {
		e.frames[0].pieces = e.linear.pieces(p)
	}
}

// Play notes that m, or a pass if it is NoMove, is played from p, the position
// at a ply.
func (e *Evaluator) Play(ply int, p *rules.Position, m rules.Move) {
	now, next := &e.frames[ply], &e.frames[ply+1]
	if e.network != nil {
		next.noteRows(p, m)
		return
	}
	next.pieces = now.pieces
	next.ready = now.ready && (m == rules.NoMove || m.From() != p.King())
	if next.ready && m != rules.NoMove {
		next.pieces += e.linear.change(p, m)
	}
}

// noteRows records a move's rows. Every piece that leaves one row enters
// another, but for one that the King takes under no-hand.
func (f *frame) noteRows(p *rules.Position, m rules.Move) {
	f.ready, f.changed = false, 0
	if m == rules.NoMove {
		return
	}
	us, to, piece := p.Side(), m.To(), p.Moved(m)
	switch {
	case m.IsDrop():
		f.move(handRow(us, piece.Kind(), p.Hand(us).Count(piece.Kind())-1), placeRow(piece, to))
	case piece.Kind() != rules.King:
		f.move(placeRow(piece, m.From()), placeRow(arriving(piece, m), to))
	}
	if taken := p.At(to); taken != rules.NoPiece {
		kind := taken.Kind().Demoted()
		row := handRow(us, kind, p.Hand(us).Count(kind))
		if piece.Kind() == rules.King && p.Rules().Has(rules.NoHand) {
			row = noRow
		}
		f.move(placeRow(taken, to), row)
	}
}

// noRow can only be a frame's single added row.
const noRow = NetInputs

func (f *frame) move(from, to uint16) {
	f.remove[f.changed&1], f.add[f.changed&1] = from, to
	f.changed++
}

// Evaluate returns the value of p, the position at a ply, for the side to move.
func (e *Evaluator) Evaluate(ply int, p *rules.Position) int {
	if e.network != nil {
		e.catchUp(ply)
		return e.network.value(p, &e.sums[ply], &e.scratch)
	}
	f := &e.frames[ply]
	if !f.ready {
		f.pieces, f.ready = e.linear.pieces(p), true
	}
	return e.linear.value(p, f.pieces, &e.scratch)
}

func (e *Evaluator) catchUp(ply int) {
	first := ply
	for !e.frames[first].ready {
		first--
	}
	for i := first + 1; i <= ply; i++ {
		f := &e.frames[i]
		add := f.add[:f.changed]
		if f.add[0] == noRow {
			add = nil
		}
		e.network.update(&e.sums[i], &e.sums[i-1], add, f.remove[:f.changed])
		f.ready = true
	}
}
