package network

import (
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning/internal/kernel"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

const (
	// maxSlots bounds the deltas that are held, so that they stay in the processor's cache.
	maxSlots = 1400
	// prefetchDistance is how many rows ahead the gradient is fetched from memory.
	prefetchDistance = 6
)

// backprop is one worker's memory for computing gradients.
//
// A position's delta, the loss's derivative by its hidden sums, belongs in the gradient
// of each of its inputs' rows. Adding it to them at once would write all over the
// gradient. So each delta is kept in a slot, the slots are sorted by input, and then
// each row gathers its deltas and is written once. A group's shared inputs have one
// more slot, with the sum of its members' deltas.
type backprop struct {
	group  group
	deltas [][numViews][maxSlots]kernel.Packed // for each tile

	slopes [2]kernel.Row // of the output, by each side's hidden units

	inputs []uint16 // those of every slot, end to end
	ends   []int    // of each slot's inputs

	starts [numInputs + 2]uint32 // of each input's slots, in sorted
	sorted []uint16
	active []uint16 // the inputs that have a slot

	fetched float32 // keeps the compiler from dropping fetch's loads
}

func newBackprop(tiles int) *backprop {
	return &backprop{deltas: make([][numViews][maxSlots]kernel.Packed, tiles), active: make([]uint16, numInputs)}
}

// run gives l the summed loss of some positions, and weight times its gradient.
func (b *backprop) run(l *microBatch, m mixedModel, blocks []*sample.Block, order []sampleIndex, outputScale, weight float64) {
	l.loss, l.touched = 0, [numRows]bool{outRow: true, outRow + 1: true, outBiasRow: true}
	for r := range 2 * m.layerUnits {
		l.touched[layerRow+r] = true
	}
	b.fetch(blocks, order)
	for g := &b.group; len(order) > 0; order = order[len(g.members):] {
		first, n := order[0], 1
		for n < min(groupSize-int(first.index%groupSize), len(order)) && order[n] == (sampleIndex{first.block, first.index + uint32(n)}) {
			n++
		}
		if len(b.ends)+n+1 > maxSlots {
			b.flush(l)
		}
		g.load(blocks[first.block], int(first.index), int(first.index)+n)
		g.forward(m)
		var derivatives [groupSize]float32
		for i := range g.members {
			loss, derivative := g.members[i].loss(outputScale)
			l.loss += loss
			derivatives[i] = float32(derivative * outputScale * weight)
		}
		b.backward(m, &derivatives, l.gradient)
	}
	b.flush(l)
}

// fetch brings shuffled positions into the cache. In so short a loop the processor waits
// for many of them at once, where the forward pass would wait for each in turn.
func (b *backprop) fetch(blocks []*sample.Block, order []sampleIndex) {
	var sum float32
	for _, at := range order {
		codes, target := blocks[at.block].At(int(at.index))
		sum += target + float32(codes[0]+codes[len(codes)/2]+codes[len(codes)-1])
	}
	b.fetched = sum
}

// backward adds to the later layers' gradient and fills the group's slots, given the
// loss's derivative by each member's output.
func (b *backprop) backward(m mixedModel, derivatives *[groupSize]float32, gradient Model) {
	g, first := &b.group, len(b.ends)
	for i := range g.members {
		gradient[outBiasRow][0] += derivatives[i]
		for k, activation := range g.members[i].layer[:m.layerUnits] {
			_, weight := m.layerUnit(k)
			if bias, out := gradient.layerUnit(k); activation > 0 {
				*bias += float32(eval.NetLayerGain * derivatives[i] * *weight)
				*out += float32(eval.NetLayerGain * derivatives[i] * activation)
			}
		}
		b.addSlot(g.members[i].own)
	}
	b.addSlot(g.shared)
	for t := range m.tiles() {
		var shared [numViews]kernel.Row
		out, outGradient := m.tile(t)[outRow:], gradient.tile(t)[outRow:]
		for i := range g.members {
			p, a := &g.members[i], &g.members[i].tiles[t]
			for side := range a.hidden {
				blas32.Axpy(derivatives[i], vector(&a.hidden[side]), vector(&outGradient[side]))
			}
			b.slopes = [2]kernel.Row(out)
			for k, activation := range p.layer[:m.layerUnits] {
				if _, weight := m.layerUnit(k); activation > 0 {
					slope := eval.NetLayerGain * *weight
					blas32.Axpy(slope*derivatives[i], bothSides(&a.hidden), bothSides(gradient.layerWeights(t, k)))
					blas32.Axpy(slope, bothSides(m.layerWeights(t, k)), bothSides(&b.slopes))
				}
			}
			for v := range a.derivatives {
				delta := &a.derivatives[v]
				kernel.Scale(delta, &b.slopes[p.side(v)], derivatives[i])
				kernel.Pack(&b.deltas[t][v][first+i], delta)
				kernel.Drain(&shared[v], delta)
			}
		}
		for v := range shared {
			kernel.Pack(&b.deltas[t][v][first+len(g.members)], &shared[v])
		}
	}
}

func (b *backprop) addSlot(inputs []uint16) {
	b.inputs = append(b.inputs, inputs...)
	b.ends = append(b.ends, len(b.inputs))
}

// flush adds the slots' deltas to l's gradient, and empties the slots.
func (b *backprop) flush(l *microBatch) {
	b.sortSlots()
	for t := range b.deltas {
		gradient := l.gradient.tile(t)
		for v := range numViews {
			for i, input := range b.active {
				r, ahead := views[input][v], views[b.active[min(i+prefetchDistance, len(b.active)-1)]][v]
				kernel.Gather(&gradient[r], &gradient[ahead], b.deltas[t][v][:], b.sorted[b.starts[input]:b.starts[input+1]])
				l.touched[r] = true
			}
		}
	}
	b.inputs, b.ends = b.inputs[:0], b.ends[:0]
}

// sortSlots lists each input's slots, by a counting sort.
func (b *backprop) sortSlots() {
	// Counts go two places on, and filling moves each input's start back by one place.
	clear(b.starts[:])
	for _, input := range b.inputs {
		b.starts[input+2]++
	}
	active, n, total := b.active[:numInputs], uint32(0), uint32(0)
	for input, count := range b.starts[2:] {
		active[n] = uint16(input)
		n += min(count, 1)
		total += count
		b.starts[input+2] = total
	}
	b.active = active[:n]
	sorted, from := slices.Grow(b.sorted[:0], len(b.inputs))[:len(b.inputs)], 0
	for slot, end := range b.ends {
		for _, input := range b.inputs[from:end] {
			next := &b.starts[input+1]
			sorted[*next] = uint16(slot)
			*next++
		}
		from = end
	}
	b.sorted = sorted
}
