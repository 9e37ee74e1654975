//go:build (!amd64 && !arm64) || purego

package vector

// Code names the instructions in use.
func Code() string { return "go" }

// Update sets dst to src with the rows of some inputs added and others removed.
func (t *Tile) Update(dst, src *Sums, views [][4]uint16, add, remove []uint16) {
	updateGo(dst, src, t.Rows, views, add, remove)
}

// Output adds the rows of some inputs to src, clamps and squares the sums, and
// returns their product with out, whose weights may not exceed ±127.
func (t *Tile) Output(src *Sums, views [][4]uint16, add []uint16, out *Sums) int32 {
	return outputGo(src, t.Rows, views, add, out)
}
