package network

import (
	"math/rand/v2"
	"slices"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning/internal/kernel"
	"github.com/onekingshogi/oneking/tuning/internal/parallel"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// Every parameter lives in one table of rows, so that one optimiser serves all.
// The hidden bias is an input that is always active.
const (
	biasRow    = eval.NetInputs
	outRow     = biasRow + 1    // the mover's, then the opponent's
	outBiasRow = outRow + 2     // the output bias, and then each second-layer unit's bias and output weight
	layerRow   = outBiasRow + 1 // the mover's and the opponent's, for each unit of the second layer
	numRows    = layerRow + 2*eval.NetLayerUnits

	numInputs = biasRow + 1
	numViews  = 4
)

// views[r][v] is the row that input r of view 0 uses in view v.
var views = func() [][numViews]uint16 {
	all := make([][numViews]uint16, numInputs)
	for r := range uint16(eval.NetInputs) {
		for v := range numViews {
			all[r][v] = eval.ViewRow(r, v)
		}
	}
	all[biasRow] = [numViews]uint16{biasRow, biasRow, biasRow, biasRow}
	return all
}()

// Model is a network's parameters in floating point: numRows rows for each tile
// of [kernel.Width] hidden units. Only the first tile's outBiasRow is used.
//
// Units beyond the network's width have zero weights. They are never active, so
// they get no gradient and stay inactive. Without attack inputs, their rows and the second layer are zero too.
type Model []kernel.Row

// hasRow reports whether a network with or without attack inputs has row r of a Model.
func hasRow(r int, attacks bool) bool {
	return attacks || r%numRows < eval.NetBasicInputs || biasRow <= r%numRows && r%numRows < layerRow
}

func newModel(width int) Model { return make(Model, (width+kernel.Width-1)/kernel.Width*numRows) }

func (m Model) tiles() int { return len(m) / numRows }

func (m Model) tile(i int) Model { return m[i*numRows:][:numRows] }

// layerUnit returns the bias and the output weight of a unit of the second layer.
func (m Model) layerUnit(i int) (bias, out *float32) {
	return &m[outBiasRow][1+2*i], &m[outBiasRow][2+2*i]
}

// layerWeights returns that unit's weights for one tile.
func (m Model) layerWeights(tile, i int) *[2]kernel.Row {
	return (*[2]kernel.Row)(m.tile(tile)[layerRow+2*i:])
}

// mixedModel is a Model with the 16-bit copy of its rows that the forward pass sums.
type mixedModel struct {
	Model
	fixed []kernel.Fixed
	// layerUnits is the size of the second layer, or 0.
	layerUnits int
}

func (m Model) mixed() mixedModel {
	fixed := make([]kernel.Fixed, len(m))
	for r := range m {
		kernel.Fix(&fixed[r], &m[r])
	}
	if !slices.ContainsFunc(m[layerRow:numRows], func(r kernel.Row) bool { return r != kernel.Row{} }) {
		return mixedModel{m, fixed, 0}
	}
	return mixedModel{m, fixed, eval.NetLayerUnits}
}

// Random returns an untrained network whose hidden units all start in the
// unclipped range of their activation.
func Random(seed uint64, width int, attacks bool) Model {
	rng := rand.New(rand.NewPCG(seed, 0))
	m := newModel(width)
	uniform := func(bound float32) float32 { return (2*rng.Float32() - 1) * bound }
	for unit := range width {
		t, i := m.tile(unit/kernel.Width), unit%kernel.Width
		for r := range biasRow {
			if hasRow(r, attacks) {
				t[r][i] = uniform(0.02)
			}
		}
		t[biasRow][i] = 0.25
		t[outRow][i] = uniform(0.2)
		t[outRow+1][i] = -t[outRow][i]
		for r := layerRow; attacks && r < numRows; r++ {
			t[r][i] = uniform(0.25)
		}
	}
	for i := 0; attacks && i < eval.NetLayerUnits; i++ {
		bias, out := m.layerUnit(i)
		*bias, *out = 0.25, uniform(0.1)
	}
	return m
}

// Widen returns a network of at least start's width that evaluates as start does.
// If start has attack inputs, attacks must be set.
func Widen(start *eval.Weights, seed uint64, width int, attacks bool) Model {
	m, old := newModel(width), start.Network()
	if attacks && !old.Attacks {
		old.AddAttacks()
		// A second layer of zeros would never learn. Its output weights alone stay zero.
		fresh := Random(seed, len(old.Units), attacks).Network(len(old.Units), attacks)
		for unit := range old.Units {
			old.Units[unit].Layer = fresh.Units[unit].Layer
		}
		for i := range old.Layer {
			old.Layer[i].Bias = fresh.Layer[i].Bias
		}
	}
	old.Widen(width, seed)
	m.eachWeight(&old, func(own, other *float32) { *own = *other })
	return m
}

// Network returns a model of the given width in the form that eval quantises.
func (m Model) Network(width int, attacks bool) eval.Network {
	n := eval.Network{Units: make([]eval.Unit, width), Attacks: attacks}
	m.eachWeight(&n, func(own, other *float32) { *other = *own })
	return n
}

// eachWeight pairs each weight of n with the same weight of m.
func (m Model) eachWeight(n *eval.Network, pair func(own, other *float32)) {
	for unit := range n.Units {
		u, t, i := &n.Units[unit], m.tile(unit/kernel.Width), unit%kernel.Width
		for r := range u.In {
			pair(&t[r][i], &u.In[r])
		}
		pair(&t[biasRow][i], &u.Bias)
		for side := range u.Out {
			pair(&t[outRow+side][i], &u.Out[side])
			for k := range u.Layer {
				pair(&t[layerRow+2*k+side][i], &u.Layer[k][side])
			}
		}
	}
	pair(&m[outBiasRow][0], &n.OutBias)
	for i := range n.Layer {
		bias, out := m.layerUnit(i)
		pair(bias, &n.Layer[i].Bias)
		pair(out, &n.Layer[i].Out)
	}
}

// Loss returns the mean loss on blocks, or zero if they are empty. The output
// times outputScale is the log-odds.
func (m Model) Loss(blocks []*sample.Block, outputScale float64, workers int) float64 {
	spans, positions := sample.Spans(blocks, 2048)
	losses, mixed, groups := make([]float64, len(spans)), m.mixed(), make([]group, min(workers, len(spans)))
	parallel.Do(workers, len(spans), func(worker, i int) {
		g, s, sum := &groups[worker], spans[i], 0.0
		for from := s.From; from < s.To; from += groupSize {
			g.load(s.Block, from, min(from+groupSize, s.To))
			g.forward(mixed)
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
	g, mixed, live := new(group), m.mixed(), 0
	for _, s := range spans {
		g.load(s.Block, s.From, s.From+1)
		g.forward(mixed)
		for _, t := range g.members[0].tiles[:m.tiles()] {
			for _, derivatives := range &t.derivatives {
				for _, derivative := range derivatives {
					if derivative != 0 {
						live++
					}
				}
			}
		}
	}
	return float64(live) / float64(len(spans)*numViews*m.tiles()*kernel.Width)
}
