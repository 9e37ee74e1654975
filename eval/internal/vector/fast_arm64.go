//go:build !purego

package vector

// Code names the instructions in use. Every arm64 processor has NEON.
func Code() string { return "neon" }

// Evaluate adds the rows of some inputs to sums, and removes others. It then takes those
// sums with the rows of the extra inputs, clamps them into units, and returns their squares' product with out.
func (t *Tile) Evaluate(sums, units, out *Sums, views [][4]uint16, add, remove, extra []uint16) int32 {
	return evaluateNEON(sums, units, out, &t.Rows[0], &views[0], add, remove, extra)
}

//go:noescape
func evaluateNEON(sums, units, out *Sums, rows *Row, views *[4]uint16, add, remove, extra []uint16) int32

// AddLayer adds to sums what a tile's units, as Evaluate left them, give to the second layer.
func AddLayer(sums *LayerSums, weights *LayerWeights, mover, opponent *[2]Row) {
	addLayerNEON(sums, weights, mover, opponent)
}

//go:noescape
func addLayerNEON(sums *LayerSums, weights *LayerWeights, mover, opponent *[2]Row)
