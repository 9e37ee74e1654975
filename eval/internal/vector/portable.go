//go:build (!amd64 && !arm64) || purego

package vector

// Code names the instructions in use.
func Code() string { return "go" }

// Evaluate adds the rows of some inputs to sums, and removes others. It then takes those
// sums with the rows of the extra inputs, clamps and squares them, and returns their product with out.
func (t *Tile) Evaluate(sums, out *Sums, views [][4]uint16, add, remove, extra []uint16) int32 {
	return evaluateGo(sums, out, t.Rows, views, add, remove, extra)
}
