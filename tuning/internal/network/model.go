package network

import (
	"math/rand/v2"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/kernel"
	"github.com/onekingshogi/oneking/tuning/internal/parallel"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// Every parameter lives in one table of rows, so that one optimiser serves all.
// The hidden bias is an input that is always active.
const (
	biasRow    = eval.NetInputs
	outRow     = biasRow + 1 // the mover's, then the opponent's
	outBiasRow = outRow + 2  // only its first value is used
	numRows    = outBiasRow + 1

	numViews = 4
)

// views[v][r] is the row that input r of view 0 uses in view v.
var views = func() (all [numViews][]uint16) {
	for v := range all {
		for r := range uint16(eval.NetInputs) {
			all[v] = append(all[v], eval.ViewRow(r, v))
		}
		all[v] = append(all[v], biasRow)
	}
	return all
}()

// Encode appends the side to move, and then the rows that are active in p. They
// are in Sente's view, so that a move changes few of them.
func Encode(dst []uint16, p *rules.Position) []uint16 {
	first := len(dst) + 1
	dst = eval.AppendInputs(append(dst, uint16(p.Side())), p)
	if p.Side() == rules.Gote {
		for i, r := range dst[first:] {
			dst[first+i] = views[2][r]
		}
	}
	return append(dst, biasRow)
}

// Model is a network's parameters in floating point.
type Model []kernel.Row

// Random returns an untrained network whose hidden units all start in the
// unclipped range of their activation.
func Random(seed uint64) Model {
	rng := rand.New(rand.NewPCG(seed, 0))
	m := make(Model, numRows)
	uniform := func(width float32) float32 { return (2*rng.Float32() - 1) * width }
	for i := range kernel.Width {
		for r := range biasRow {
			m[r][i] = uniform(0.02)
		}
		m[biasRow][i] = 0.25
		m[outRow][i] = uniform(0.2)
		m[outRow+1][i] = -m[outRow][i]
	}
	return m
}

// FromFloat copies a network into a model.
func FromFloat(n eval.FloatNetwork) Model {
	m := make(Model, numRows)
	for r := range n.Rows {
		m[r] = n.Rows[r]
	}
	m[biasRow], m[outRow], m[outRow+1], m[outBiasRow][0] = n.Bias, n.Out[0], n.Out[1], n.OutBias
	return m
}

// Float is the inverse of [FromFloat].
func (m Model) Float() eval.FloatNetwork {
	n := eval.FloatNetwork{
		Rows: make([][eval.NetWidth]float32, eval.NetInputs), Bias: m[biasRow],
		Out: [2][eval.NetWidth]float32{m[outRow], m[outRow+1]}, OutBias: m[outBiasRow][0],
	}
	for r := range n.Rows {
		n.Rows[r] = m[r]
	}
	return n
}

// Loss returns the mean loss on blocks, or zero if they are empty. The output
// times outputScale is the log-odds.
func (m Model) Loss(blocks []*sample.Block, outputScale float64, workers int) float64 {
	spans, positions := sample.Spans(blocks, 2048)
	losses := make([]float64, len(spans))
	parallel.Do(workers, len(spans), func(_, i int) {
		g, s, sum := new(group), spans[i], 0.0
		for from := s.From; from < s.To; from += groupSize {
			g.load(s.Block, from, min(from+groupSize, s.To))
			g.forward(m)
			for j := range g.members {
				loss, _ := g.members[j].loss(outputScale)
				sum += loss
			}
		}
		losses[i] = sum
	})
	total := 0.0
	for _, loss := range losses {
		total += loss
	}
	return total / float64(max(positions, 1))
}

// activeFraction returns how often a hidden unit is in the unclipped range of
// its activation, over a sample of the positions in blocks.
func (m Model) activeFraction(blocks []*sample.Block) float64 {
	spans, _ := sample.Spans(blocks, 64)
	g, live := new(group), 0
	for _, s := range spans {
		g.load(s.Block, s.From, s.From+1)
		g.forward(m)
		for _, derivatives := range &g.members[0].derivatives {
			for _, derivative := range derivatives {
				if derivative != 0 {
					live++
				}
			}
		}
	}
	return float64(live) / float64(len(spans)*numViews*kernel.Width)
}
