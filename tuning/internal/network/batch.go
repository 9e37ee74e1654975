package network

import (
	"math"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning/internal/kernel"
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
	group    group
	gradient Model
	touched  [numRows]bool
	loss     float64
}

// run sums the loss of some positions, and weight times its gradient.
func (l *lane) run(m Model, blocks []*sample.Block, refs []ref, gain, weight float64) {
	var active [biasRow + 1]bool
	g := &l.group
	for l.loss = 0; len(refs) > 0; refs = refs[len(g.members):] {
		first, n := refs[0], 1
		for n < min(groupSize, len(refs)) && refs[n] == (ref{first.block, first.index + uint32(n)}) {
			n++
		}
		g.load(blocks[first.block], int(first.index), int(first.index)+n)
		g.eachRow(func(r uint16) { active[r] = true })
		g.forward(m)
		var slopes [groupSize]float32
		for i := range g.members {
			loss, slope := g.members[i].loss(gain)
			l.loss += loss
			slopes[i] = float32(slope * gain * weight)
		}
		g.backward(m, &slopes, l.gradient)
	}
	l.markTouched(&active)
}

func (l *lane) markTouched(active *[biasRow + 1]bool) {
	l.touched = [numRows]bool{outRow: true, outRow + 1: true, outBiasRow: true}
	for r, on := range active {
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
		s.lanes[i].run(st.weights, blocks, batch[i*len(batch)/n:(i+1)*len(batch)/n], s.gain, 1/float64(len(batch)))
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
