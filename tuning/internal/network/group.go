package network

import (
	"math/bits"

	"gonum.org/v1/gonum/blas/blas32"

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

// member is one position, with what the forward pass leaves for the backward one.
type member struct {
	derivatives [numViews]kernel.Row // of each hidden unit, by its input
	hidden      [2]kernel.Row        // each side's two views, added: the mover's first
	own         []uint16             // the rows that are not shared
	mover       int
	target      float32
	output      float32 // in units of [eval.NetScale]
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
		g.members[i].hidden = [2]kernel.Row{}
	}
	for v, view := range &views {
		var shared kernel.Row
		kernel.Sum(&shared, &shared, m, view, g.shared)
		for i := range g.members {
			p := &g.members[i]
			kernel.Sum(&p.derivatives[v], &shared, m, view, p.own)
			kernel.Activate(&p.derivatives[v], &p.hidden[p.side(v)])
		}
	}
	for i := range g.members {
		p := &g.members[i]
		p.output = m[outBiasRow][0] +
			blas32.Dot(vector(&m[outRow]), vector(&p.hidden[0])) +
			blas32.Dot(vector(&m[outRow+1]), vector(&p.hidden[1]))
	}
}

// backward adds to gradient, given the loss's derivative by each member's output.
func (g *group) backward(m Model, derivatives *[groupSize]float32, gradient Model) {
	for i := range g.members {
		gradient[outBiasRow][0] += derivatives[i]
		for side := range 2 {
			blas32.Axpy(derivatives[i], vector(&g.members[i].hidden[side]), vector(&gradient[outRow+side]))
		}
	}
	for v, view := range &views {
		var shared kernel.Row
		for i := range g.members {
			p := &g.members[i]
			kernel.Scale(&p.derivatives[v], &m[outRow+p.side(v)], derivatives[i])
			kernel.Scatter(&p.derivatives[v], gradient, view, p.own)
			kernel.Drain(&shared, &p.derivatives[v])
		}
		kernel.Scatter(&shared, gradient, view, g.shared)
	}
}
