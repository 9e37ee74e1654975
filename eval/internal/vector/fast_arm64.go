//go:build !purego

package vector

// Code names the instructions in use. Every arm64 processor has NEON.
func Code() string { return "neon" }

// Evaluate adds the rows of some inputs to sums, and removes others. It then takes those
// sums with the rows of the extra inputs, clamps and squares them, and returns their product with out.
func (t *Tile) Evaluate(sums, out *Sums, views [][4]uint16, add, remove, extra []uint16) int32 {
	return evaluateNEON(sums, out, &t.Rows[0], &views[0], add, remove, extra)
}

//go:noescape
func evaluateNEON(sums, out *Sums, rows *Row, views *[4]uint16, add, remove, extra []uint16) int32
