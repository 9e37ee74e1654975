package network

import (
	"unsafe"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning/internal/kernel"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// group is some consecutive positions of one stored group, as they go through the network.
type group struct {
	members []member
	shared  []uint16
	storage [groupSize]member
}

// activations is what one tile's forward pass leaves for its backward pass.
type activations struct {
	derivatives [numViews]kernel.Row // of each hidden unit, by its input
	hidden      [2]kernel.Row        // each side's two views, added: the mover's first
}

// member is one position of a group.
type member struct {
	tiles  [eval.NetMaxWidth / kernel.Width]activations
	layer  [eval.NetLayerUnits]float32 // the second layer's activations
	own    []uint16                    // the inputs that are not shared
	mover  int
	target float32
	output float32 // in units of [eval.NetScale]
}

// load takes at least one position from a block. All must be of one stored group.
func (g *group) load(b *sample.Block, from, to int) {
	first, _ := b.At(from - from%groupSize)
	g.members, g.shared = g.storage[:to-from], first[1:][:first[0]>>1]
	for i := range g.members {
		p := &g.members[i]
		codes, target := b.At(from + i)
		p.mover, p.own, p.target = int(codes[0]&1), codes[1+codes[0]>>1:], target
	}
}

func vector(r *kernel.Row) blas32.Vector { return blas32.Vector{N: kernel.Width, Inc: 1, Data: r[:]} }

// bothSides returns two rows as one vector.
func bothSides(r *[2]kernel.Row) blas32.Vector {
	return blas32.Vector{N: 2 * kernel.Width, Inc: 1, Data: unsafe.Slice(&r[0][0], 2*kernel.Width)}
}

// side returns 0 if a view is the mover's, and 1 if it is the opponent's.
func (p *member) side(view int) int { return view/2 ^ p.mover }

// loss returns the cross-entropy, and its derivative by the log-odds: outputScale times the output.
func (p *member) loss(outputScale float64) (loss, derivative float64) {
	return logistic.Loss(outputScale*float64(p.output), float64(p.target))
}

// forward sets each member's output.
func (g *group) forward(m mixedModel) {
	for i := range g.members {
		g.members[i].output = m.Model[outBiasRow][0]
	}
	for t := range m.tiles() {
		var shared, sums [numViews]kernel.Fixed
		rows, out := m.fixed[t*numRows:], m.tile(t)[outRow:]
		kernel.Sum(&shared, &shared, rows, views, g.shared)
		for i := range g.members {
			p, a := &g.members[i], &g.members[i].tiles[t]
			kernel.Sum(&sums, &shared, rows, views, p.own)
			a.hidden = [2]kernel.Row{}
			for v := range sums {
				kernel.Activate(&a.derivatives[v], &a.hidden[p.side(v)], &sums[v])
			}
			for side := range a.hidden {
				p.output += blas32.Dot(vector(&out[side]), vector(&a.hidden[side]))
			}
		}
	}
	for i := range g.members {
		p := &g.members[i]
		for k := range m.layerUnits {
			bias, out := m.layerUnit(k)
			sum := *bias
			for t := range m.tiles() {
				sum += blas32.Dot(bothSides(m.layerWeights(t, k)), bothSides(&p.tiles[t].hidden))
			}
			p.layer[k] = max(sum, 0)
			p.output += float32(eval.NetLayerGain * *out * p.layer[k])
		}
	}
}
