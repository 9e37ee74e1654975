package linear

import (
	"gonum.org/v1/gonum/floats"

	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/parallel"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

const (
	spanSize = 2048
	// chunkSize is the fewest positions worth a gradient of their own, which
	// costs a walk over the whole code table.
	chunkSize = 16384
	maxChunks = 256
)

// objective is the mean loss over a set of positions. Each chunk is summed by
// itself and the chunks are added in order, so workers do not change a bit.
type objective struct {
	chunks    []chunk
	positions int
	weights   *codeTable
	scratch   []*codeTable // one a worker
}

type chunk struct {
	spans []sample.Span
	loss  float64
	sums  []float64
}

func newObjective(blocks []*sample.Block, features, workers int) *objective {
	spans, total := sample.Spans(blocks, spanSize)
	o := &objective{positions: total, weights: new(codeTable)}
	room := 0
	for _, s := range spans {
		if room <= 0 {
			o.chunks = append(o.chunks, chunk{sums: make([]float64, features)})
			room = max(chunkSize, total/maxChunks)
		}
		last := &o.chunks[len(o.chunks)-1]
		last.spans = append(last.spans, s)
		room -= s.To - s.From
	}
	for range min(workers, len(o.chunks)) {
		o.scratch = append(o.scratch, new(codeTable))
	}
	return o
}

func (c *chunk) each(visit func(codes []uint16, target float32)) {
	for _, s := range c.spans {
		for i := s.From; i < s.To; i++ {
			visit(s.Block.At(i))
		}
	}
}

// loss returns the mean loss at weights, zero for no positions, and fills in
// its gradient unless that is nil.
func (o *objective) loss(weights, gradient []float64) float64 {
	o.weights.expand(weights)
	parallel.Do(len(o.scratch), len(o.chunks), func(worker, i int) {
		c, gradients, total := &o.chunks[i], o.scratch[worker], 0.0
		c.each(func(codes []uint16, target float32) {
			loss, derivative := logistic.Loss(o.weights.sum(codes), float64(target))
			total += loss
			if gradient != nil {
				gradients.add(codes, derivative)
			}
		})
		c.loss = total
		if gradient != nil {
			clear(c.sums)
			gradients.reduce(c.sums)
		}
	})
	if gradient != nil {
		o.mean(gradient)
	}
	total := 0.0
	for _, c := range o.chunks {
		total += c.loss
	}
	return total / float64(max(o.positions, 1))
}

// meanSquares returns the mean of each feature's squared count, which is
// proportional to the diagonal of the loss's Hessian.
func (o *objective) meanSquares(features int) []float64 {
	parallel.Do(len(o.scratch), len(o.chunks), func(_, i int) {
		c, counts := &o.chunks[i], make([]float64, features)
		clear(c.sums)
		c.each(func(codes []uint16, _ float32) {
			for _, code := range codes {
				counts[code&featureMask] += multiples[code>>featureBits]
			}
			for _, code := range codes {
				f := code & featureMask
				c.sums[f] += counts[f] * counts[f]
				counts[f] = 0
			}
		})
	})
	squares := make([]float64, features)
	o.mean(squares)
	return squares
}

func (o *objective) mean(dst []float64) {
	clear(dst)
	for _, c := range o.chunks {
		floats.AddScaled(dst, 1/float64(o.positions), c.sums)
	}
}
