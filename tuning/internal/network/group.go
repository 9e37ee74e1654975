package network

import (
	"math/bits"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning/internal/kernel"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// groupSize is how many neighbouring positions go through the network together.
const groupSize = 4

// group is a few consecutive positions of one block. They share most of their
// input rows, and the forward and backward passes handle those only once.
type group struct {
	members []member
	shared  []uint16

	storage [groupSize]member
	counts  [biasRow + 1]uint8 // all zero between loads
}

// activations is what one tile's forward pass leaves for its backward pass.
type activations struct {
	derivatives [numViews]kernel.Row // of each hidden unit, by its input
	hidden      [2]kernel.Row        // each side's two views, added: the mover's first
}

// member is one position of a group.
type member struct {
	tiles  [eval.NetMaxWidth / kernel.Width]activations
	own    []uint16 // the rows that are not shared
	mover  int
	target float32
	output float32 // in units of [eval.NetScale]
}

// load takes positions from a block, at least one and at most groupSize.
func (g *group) load(b *sample.Block, from, to int) {
	g.members = g.storage[:to-from]
	for i := range g.members {
		p := &g.members[i]
		codes, target := b.At(from + i)
		p.mover, p.own, p.target = int(codes[0]), append(p.own[:0], codes[1:]...), target
	}
	for i := range g.members {
		for _, r := range g.members[i].own {
			g.counts[r]++
		}
	}
	g.shared = g.filter(append(g.shared[:0], g.members[0].own...), 1)
	for i := range g.members {
		g.members[i].own = g.filter(g.members[i].own, 0)
	}
	g.eachRow(func(r uint16) { g.counts[r] = 0 })
}

// filter keeps rows in place: those that all members have if shared is 1, and the
// others if it is 0. It is branchless, since the branch would be unpredictable.
func (g *group) filter(rows []uint16, shared uint) []uint16 {
	var n uint
	all := uint(len(g.members))
	for _, r := range rows {
		rows[n] = r
		n += (uint(g.counts[r])-all)>>(bits.UintSize-1) ^ shared
	}
	return rows[:n]
}

// eachRow visits every row that is active in any member, some more than once.
func (g *group) eachRow(visit func(r uint16)) {
	for _, r := range g.shared {
		visit(r)
	}
	for i := range g.members {
		for _, r := range g.members[i].own {
			visit(r)
		}
	}
}

func vector(r *kernel.Row) blas32.Vector { return blas32.Vector{N: kernel.Width, Inc: 1, Data: r[:]} }

// side returns 0 if a view is the mover's, and 1 if it is the opponent's.
func (p *member) side(view int) int { return view/2 ^ p.mover }

// loss returns the cross-entropy, and its derivative by the log-odds: outputScale times the output.
func (p *member) loss(outputScale float64) (loss, derivative float64) {
	return logistic.Loss(outputScale*float64(p.output), float64(p.target))
}

// forward sets each member's output.
func (g *group) forward(m Model) {
	for i := range g.members {
		g.members[i].output = m[outBiasRow][0]
	}
	for t := range m.tiles() {
		g.forwardTile(m.tile(t), t)
	}
}

func (g *group) forwardTile(m Model, t int) {
	for i := range g.members {
		g.members[i].tiles[t].hidden = [2]kernel.Row{}
	}
	for v, view := range &views {
		var shared kernel.Row
		kernel.Sum(&shared, &shared, m, view, g.shared)
		for i := range g.members {
			p, a := &g.members[i], &g.members[i].tiles[t]
			kernel.Sum(&a.derivatives[v], &shared, m, view, p.own)
			kernel.Activate(&a.derivatives[v], &a.hidden[p.side(v)])
		}
	}
	for i := range g.members {
		p := &g.members[i]
		for side := range 2 {
			p.output += blas32.Dot(vector(&m[outRow+side]), vector(&p.tiles[t].hidden[side]))
		}
	}
}

// backward adds to gradient, given the loss's derivative by each member's output.
func (g *group) backward(m Model, derivatives *[groupSize]float32, gradient Model) {
	for i := range g.members {
		gradient[outBiasRow][0] += derivatives[i]
	}
	for t := range m.tiles() {
		g.backwardTile(m.tile(t), t, derivatives, gradient.tile(t))
	}
}

func (g *group) backwardTile(m Model, t int, derivatives *[groupSize]float32, gradient Model) {
	for i := range g.members {
		for side := range 2 {
			blas32.Axpy(derivatives[i], vector(&g.members[i].tiles[t].hidden[side]), vector(&gradient[outRow+side]))
		}
	}
	for v, view := range &views {
		var shared kernel.Row
		for i := range g.members {
			p, delta := &g.members[i], &g.members[i].tiles[t].derivatives[v]
			kernel.Scale(delta, &m[outRow+p.side(v)], derivatives[i])
			kernel.Scatter(delta, gradient, view, p.own)
			kernel.Drain(&shared, delta)
		}
		kernel.Scatter(&shared, gradient, view, g.shared)
	}
}
