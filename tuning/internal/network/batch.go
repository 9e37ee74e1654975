package network

import (
	"math"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning/internal/kernel"
	"github.com/onekingshogi/oneking/tuning/internal/parallel"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

const (
	// microBatchSize is the fewest positions for which a gradient of their own is
	// worth the cost of adding it to the others.
	microBatchSize  = 1024
	maxMicroBatches = 32
	rowGroup        = 128 // rows that one task of the update takes

	beta1, beta2 = 0.9, 0.999
	epsilon      = 1e-7
)

// sampleIndex points at one position of a list of blocks.
type sampleIndex struct{ block, index uint32 }

// microBatch is the share of a batch that one core takes. Its gradient is all
// zero between batches.
type microBatch struct {
	group    group
	gradient Model
	touched  [numRows]bool // the same in every tile
	loss     float64
}

// run sums the loss of some positions, and weight times its gradient.
func (l *microBatch) run(m Model, blocks []*sample.Block, order []sampleIndex, outputScale, weight float64) {
	var active [biasRow + 1]bool
	g := &l.group
	for l.loss = 0; len(order) > 0; order = order[len(g.members):] {
		first, n := order[0], 1
		for n < min(groupSize, len(order)) && order[n] == (sampleIndex{first.block, first.index + uint32(n)}) {
			n++
		}
		g.load(blocks[first.block], int(first.index), int(first.index)+n)
		g.eachRow(func(r uint16) { active[r] = true })
		g.forward(m)
		var derivatives [groupSize]float32
		for i := range g.members {
			loss, derivative := g.members[i].loss(outputScale)
			l.loss += loss
			derivatives[i] = float32(derivative * outputScale * weight)
		}
		g.backward(m, &derivatives, l.gradient)
	}
	l.markTouched(&active)
}

func (l *microBatch) markTouched(active *[biasRow + 1]bool) {
	l.touched = [numRows]bool{outRow: true, outRow + 1: true, outBiasRow: true}
	for r, on := range active {
		if on {
			for _, view := range &views {
				l.touched[view[r]] = true
			}
		}
	}
}

// optimizer is Adam, with the buffers for a batch's gradient.
type optimizer struct {
	microBatches []*microBatch
	workers      int
	outputScale  float64
	decay        float64
}

func newOptimizer(p *Problem) *optimizer {
	s := &optimizer{workers: p.Workers, outputScale: p.OutputScale, decay: p.WeightDecay}
	for range min(max(p.BatchSize/microBatchSize, 1), maxMicroBatches) {
		s.microBatches = append(s.microBatches, &microBatch{gradient: make(Model, len(p.Start))})
	}
	return s
}

// step trains on one batch, and returns the sum of its losses before the update.
func (s *optimizer) step(st *state, blocks []*sample.Block, batch []sampleIndex, rate float64) float64 {
	n := len(s.microBatches)
	parallel.Do(s.workers, n, func(_, i int) {
		s.microBatches[i].run(st.weights, blocks, batch[i*len(batch)/n:(i+1)*len(batch)/n], s.outputScale, 1/float64(len(batch)))
	})
	st.Steps++
	t := float64(st.Steps)
	constants := kernel.Step{
		Beta1: beta1, Gain1: 1 - beta1, Beta2: beta2, Gain2: 1 - beta2, Epsilon: epsilon, Floor: 1e-15,
		Rate: float32(rate * math.Sqrt(1-math.Pow(beta2, t)) / (1 - math.Pow(beta1, t))),
		Keep: float32(1 - rate*s.decay), Min: -eval.NetMaxWeight, Max: eval.NetMaxWeight,
	}
	parallel.Do(s.workers, (len(st.weights)+rowGroup-1)/rowGroup, func(_, group int) {
		for r := group * rowGroup; r < min((group+1)*rowGroup, len(st.weights)); r++ {
			s.update(st, r, &constants)
		}
	})
	loss := 0.0
	for _, l := range s.microBatches {
		loss += l.loss
	}
	return loss
}

// update applies Adam to row r, if the batch used it.
func (s *optimizer) update(st *state, r int, constants *kernel.Step) {
	var gradient kernel.Row
	touched := false
	for _, l := range s.microBatches {
		if l.touched[r%numRows] {
			kernel.Drain(&gradient, &l.gradient[r])
			touched = true
		}
	}
	if touched {
		kernel.Adam(&st.weights[r], &st.moment1[r], &st.moment2[r], &gradient, constants)
	}
}
