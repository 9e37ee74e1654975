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
	gradient Model
	touched  [numRows]bool // the same in every tile
	loss     float64
}

// optimizer is Adam, with the buffers for a batch's gradient.
type optimizer struct {
	microBatches []*microBatch
	backprops    []*backprop // one for each worker
	weights      mixedModel
	workers      int
	outputScale  float64
	decay        float64
}

// newOptimizer returns an optimizer of weights, which nothing else may change.
func newOptimizer(p *Problem, weights Model) *optimizer {
	s := &optimizer{weights: weights.mixed(), workers: p.Workers, outputScale: p.OutputScale, decay: p.WeightDecay}
	for range min(max(p.BatchSize/microBatchSize, 1), maxMicroBatches) {
		s.microBatches = append(s.microBatches, &microBatch{gradient: make(Model, len(weights))})
	}
	for range min(p.Workers, len(s.microBatches)) {
		s.backprops = append(s.backprops, newBackprop(weights.tiles()))
	}
	return s
}

// step trains on one batch, and returns the sum of its losses before the update.
func (s *optimizer) step(st *state, blocks []*sample.Block, batch []sampleIndex, rate float64) float64 {
	n := len(s.microBatches)
	parallel.Do(s.workers, n, func(worker, i int) {
		s.backprops[worker].run(s.microBatches[i], s.weights, blocks, batch[i*len(batch)/n:(i+1)*len(batch)/n], s.outputScale, 1/float64(len(batch)))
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
		kernel.Fix(&s.weights.fixed[r], &st.weights[r])
	}
}
