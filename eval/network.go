package eval

import (
	"github.com/onekingshogi/oneking/eval/internal/vector"
	"github.com/onekingshogi/oneking/rules"
)

const (
	// NetWidth is the default number of hidden units in each of a position's four
	// views. A wider network is stored and evaluated in tiles of this many.
	NetWidth = vector.Width
	// NetMinWidth is the fewest hidden units that a network may have.
	NetMinWidth = 32
	// NetMaxWidth is the most.
	NetMaxWidth = 512
	// NetScale turns the network's output into a score.
	NetScale = 600
	// NetMaxWeight bounds the size of every weight and bias. Within it, no sum
	// can overflow in any position.
	NetMaxWeight = 1.25

	// Quantisation scales: the integers that stand for 1.
	rowOne     = vector.One
	outOne     = 100
	outBiasOne = 10_000 // and in the second layer's biases and output weights
	outputOne  = rowOne * rowOne * outOne

	// These do not compile if a tile's sums could overflow. The kept rows and the extra ones are
	// summed apart. Their total may saturate, which the clamp of a unit makes harmless.
	_ = int16(maxKeptRows * (rowOne + 1) * NetMaxWeight)
	_ = int16(maxExtraRows * (rowOne + 1) * NetMaxWeight)
	_ = int16(rowOne * outOne * NetMaxWeight)
	_ = int32(4 * NetWidth * rowOne * rowOne * outOne * NetMaxWeight)
)

// The rows that follow the inputs' rows, in a tile as in a file.
const (
	biasRow  = NetInputs
	outRow   = biasRow + 1 // the mover's output weights, then the opponent's
	layerRow = outRow + 2  // the same two for each unit of the second layer
	numRows  = layerRow + 2*NetLayerUnits
)

// numWeights counts the weights and biases of a network. One with attack inputs has a second layer.
func numWeights(width int, attacks bool) int {
	if attacks {
		return numRows*width + 1 + 2*NetLayerUnits
	}
	return (NetBasicInputs+layerRow-biasRow)*width + 1
}

// accumulator holds one tile's sums in Sente's two views, then Gote's.
type accumulator = vector.Sums

type network struct {
	width   int
	attacks bool // if not, the attack inputs and the second layer are zero, and are not in the file
	tiles   []tile
	biases  []accumulator // of each tile: the sums of an empty board
	outBias int16
	layer   layer
}

// tile is NetWidth hidden units. Those beyond the network's width have only
// zero weights, and add nothing.
type tile struct {
	vector.Tile
	out   *[2]vector.Sums // by the side to move; allocated alone, which aligns it
	layer *vector.LayerWeights
}

func numTiles(width int) int { return (width + NetWidth - 1) / NetWidth }

// newNetwork builds a network from a function that gives each weight that eachWeight visits.
func newNetwork(width int, attacks bool, weight func(row, unit int) int16) *network {
	n := &network{width: width, attacks: attacks, tiles: make([]tile, numTiles(width))}
	for i := range n.tiles {
		n.tiles[i].Tile = vector.Tile{Rows: make([]vector.Row, numRows), Half: width-i*NetWidth <= NetWidth/2}
	}
	n.eachWeight(func(row, unit int, w *int16) { *w = weight(row, unit) })
	n.biases = make([]accumulator, len(n.tiles))
	for i, t := range n.tiles {
		bias, mover, other := t.Rows[biasRow], t.Rows[outRow], t.Rows[outRow+1]
		n.biases[i] = accumulator{bias, bias, bias, bias}
		n.tiles[i].out = &[2]vector.Sums{{mover, mover, other, other}, {other, other, mover, mover}}
		n.tiles[i].layer = new(vector.LayerWeights)
		for unit := range NetLayerUnits {
			n.tiles[i].layer[unit] = [2]vector.Row(t.Rows[layerRow+2*unit:])
		}
	}
	return n
}

// eachWeight visits the weights of the first layer's units, in the order of the file.
func (n *network) eachWeight(visit func(row, unit int, w *int16)) {
	for row := range numRows {
		if !n.attacks && (NetBasicInputs <= row && row < biasRow || row >= layerRow) {
			continue
		}
		for unit := range n.width {
			visit(row, unit, &n.tiles[unit/NetWidth].Rows[row][unit%NetWidth])
		}
	}
}

// lastWeights lists the other weights, in the order of the file.
func (n *network) lastWeights() []*int16 {
	weights := []*int16{&n.outBias}
	for i := 0; n.attacks && i < NetLayerUnits; i++ {
		weights = append(weights, &n.layer[i].bias, &n.layer[i].out)
	}
	return weights
}

// evaluate computes a position's value from nothing.
func (n *network) evaluate(p *rules.Position) int {
	var l rowList
	kept := l.setAllRows(p, n.attacks)
	return n.valueOf(p.Side(), l.rows[:kept], l.rows[kept:l.n])
}

// valueOf returns the score for some of a position's rows.
func (n *network) valueOf(mover rules.Color, kept, extra []uint16) int {
	sums := append(make([]accumulator, 0, 2), n.biases...) // which stays on the stack at the usual widths
	return n.update(mover, sums, new(vector.Sums), kept, nil, extra)
}

// prefetch starts loading some rows, so that they arrive while the others are worked out.
func (n *network) prefetch(rows []uint16) {
	for i := range n.tiles {
		n.tiles[i].Prefetch(views[:], rows)
	}
}

// update adds some rows to sums, which has an accumulator for each tile, and removes
// others. It returns the score for the new sums with the extra rows. Units is scratch space.
func (n *network) update(mover rules.Color, sums []accumulator, units *vector.Sums, add, remove, extra []uint16) int {
	total := int64(n.outBias) * outputOne / outBiasOne
	var second vector.LayerSums
	for i := range n.tiles {
		t := &n.tiles[i]
		total += int64(t.Evaluate(&sums[i], units, &t.out[mover&1], views[:], add, remove, extra))
		if n.attacks {
			vector.AddLayer(&second, t.layer, (*[2]vector.Row)(units[mover&1*2:]), (*[2]vector.Row)(units[mover.Other()&1*2:]))
		}
	}
	if n.attacks {
		total += n.layer.output(&second)
	}
	return clamp(int(total * NetScale / outputOne))
}

// Width returns a network's number of hidden units, or 0 for linear weights.
func (w *Weights) Width() int {
	if w.network == nil {
		return 0
	}
	return w.network.width
}

// HasAttackInputs reports whether the weights are a network that sees the attacks
// on pieces, and on the squares within two of the King. Such a network also has a second layer.
func (w *Weights) HasAttackInputs() bool { return w.network != nil && w.network.attacks }

// VectorCode names the instructions that networks use on this processor:
// "avx512", "avx2", "neon", or "go" for portable code. The results are the same.
func VectorCode() string { return vector.Code() }
