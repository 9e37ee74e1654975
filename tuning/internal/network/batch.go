package network

import (
	"math"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning/internal/kernel"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/parallel"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

const (
	// laneSize is the fewest positions that repay adding a lane's gradient to the rest.
	laneSize = 1024
	maxLanes = 32
	rowGroup = 128 // rows that one task of the update takes

	beta1, beta2 = 0.9, 0.999
	epsilon      = 1e-7
)

// ref points at one position of a list of blocks.
type ref struct{ block, index uint32 }

// lane is one share of a batch. Its gradient is all zero between batches.
type lane struct {
	gradient Model
	touched  [numRows]bool
	loss     float64

	pass    pass
	rows    []uint16
	ends    []int
	targets []float32
}

// fetch copies the lane's positions together. Done in a loop of its own, the
// cache misses of a shuffled order overlap instead of stalling the arithmetic.
func (l *lane) fetch(blocks []*sample.Block, refs []ref) {
	l.rows, l.ends, l.targets = l.rows[:0], l.ends[:0], l.targets[:0]
	for _, r := range refs {
		rows, target := blocks[r.block].At(int(r.index))
		l.rows = append(l.rows, rows...)
		l.ends = append(l.ends, len(l.rows))
		l.targets = append(l.targets, target)
	}
}

// run sums the loss of the fetched positions, and weight times its gradient.
func (l *lane) run(m Model, gain, weight float64) {
	l.loss = 0
	from := 0
	for i, to := range l.ends {
		rows := l.rows[from:to]
		loss, slope := logistic.Loss(gain*float64(m.forward(rows, &l.pass)), float64(l.targets[i]))
		l.loss += loss
		m.backward(rows, &l.pass, float32(slope*gain*weight), l.gradient)
		from = to
	}
	l.markTouched()
}

func (l *lane) markTouched() {
	var active [biasRow + 1]bool
	for _, r := range l.rows {
		active[r] = true
	}
	l.touched = [numRows]bool{outRow: true, outRow + 1: true, outBiasRow: true}
	for r, on := range &active {
		if on {
			for _, view := range &views {
				l.touched[view[r]] = true
			}
		}
	}
}

// stepper takes optimiser steps.
type stepper struct {
	lanes   []*lane
	workers int
	gain    float64
	decay   float64
}

func newStepper(p *Problem) *stepper {
	s := &stepper{workers: p.Workers, gain: p.Gain, decay: p.WeightDecay}
	for range min(max(p.BatchSize/laneSize, 1), maxLanes) {
		s.lanes = append(s.lanes, &lane{gradient: make(Model, numRows)})
	}
	return s
}

// step trains on one batch, and returns the sum of its losses before the update.
func (s *stepper) step(st *state, blocks []*sample.Block, batch []ref, rate float64) float64 {
	n := len(s.lanes)
	parallel.Do(s.workers, n, func(_, i int) {
		s.lanes[i].fetch(blocks, batch[i*len(batch)/n:(i+1)*len(batch)/n])
		s.lanes[i].run(st.weights, s.gain, 1/float64(len(batch)))
	})
	st.Steps++
	t := float64(st.Steps)
	constants := kernel.Step{
		Beta1: beta1, Gain1: 1 - beta1, Beta2: beta2, Gain2: 1 - beta2, Epsilon: epsilon, Floor: 1e-15,
		Rate: float32(rate * math.Sqrt(1-math.Pow(beta2, t)) / (1 - math.Pow(beta1, t))),
		Keep: float32(1 - rate*s.decay), Min: -eval.NetMaxWeight, Max: eval.NetMaxWeight,
	}
	parallel.Do(s.workers, (numRows+rowGroup-1)/rowGroup, func(_, group int) {
		for r := group * rowGroup; r < min((group+1)*rowGroup, numRows); r++ {
			s.update(st, r, &constants)
		}
	})
	loss := 0.0
	for _, l := range s.lanes {
		loss += l.loss
	}
	return loss
}

// update applies Adam to row r, if the batch used it.
func (s *stepper) update(st *state, r int, constants *kernel.Step) {
	var gradient kernel.Row
	touched := false
	for _, l := range s.lanes {
		if l.touched[r] {
			kernel.Drain(&gradient, &l.gradient[r])
			touched = true
		}
	}
	if touched {
		kernel.Adam(&st.weights[r], &st.first[r], &st.second[r], &gradient, constants)
	}
}
