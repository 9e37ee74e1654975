//go:build (!amd64 && !arm64) || purego

package vector

// Code names the instructions in use.
func Code() string { return "go" }

// Evaluate adds the rows of some inputs to sums, and removes others. It then takes those
// sums with the rows of the extra inputs, clamps them into units, and returns their squares' product with out.
func (t *Tile) Evaluate(sums, units, out *Sums, views [][4]uint16, add, remove, extra []uint16) int32 {
	return evaluateGo(sums, units, out, t.Rows, views, add, remove, extra)
}

// AddLayer adds to sums what a tile's units, as Evaluate left them, give to the second layer.
func AddLayer(sums *LayerSums, weights *LayerWeights, mover, opponent *[2]Row) {
	addLayerGo(sums, weights, mover, opponent)
}
