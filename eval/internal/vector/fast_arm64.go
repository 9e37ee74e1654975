//go:build !purego

package vector

// Code names the instructions in use. Every arm64 processor has NEON.
func Code() string { return "neon" }

// Update sets dst to src with the rows of some inputs added and others removed.
func (t *Tile) Update(dst, src *Sums, views [][4]uint16, add, remove []uint16) {
	updateNEON(dst, src, &t.Rows[0], &views[0], add, remove)
}

// Output adds the rows of some inputs to src, clamps and squares the sums, and
// returns their product with out, whose weights may not exceed ±127.
func (t *Tile) Output(src *Sums, views [][4]uint16, add []uint16, out *Sums) int32 {
	return outputNEON(src, &t.Rows[0], &views[0], add, out)
}

//go:noescape
func updateNEON(dst, src *Sums, rows *Row, views *[4]uint16, add, remove []uint16)

//go:noescape
func outputNEON(src *Sums, rows *Row, views *[4]uint16, add []uint16, out *Sums) int32
