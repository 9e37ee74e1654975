//go:build !purego

package vector

import "golang.org/x/sys/cpu"

//go:generate go run -C gen . -out ../avx_amd64.s -stubs ../avx_amd64.go -pkg vector

var (
	hasAVX2   = cpu.X86.HasAVX2
	hasAVX512 = cpu.X86.HasAVX512BW
)

// Code names the instructions in use.
func Code() string {
	switch {
	case hasAVX512:
		return "avx512"
	case hasAVX2:
		return "avx2"
	}
	return "go"
}

// Update sets dst to src with the rows of some inputs added and others removed.
func (t *Tile) Update(dst, src *Sums, views [][4]uint16, add, remove []uint16) {
	switch {
	case !hasAVX2:
		updateGo(dst, src, t.Rows, views, add, remove)
	case t.Half:
		updateHalfAVX2(dst, src, &t.Rows[0], &views[0], add, remove)
	case hasAVX512:
		updateAVX512(dst, src, &t.Rows[0], &views[0], add, remove)
	default:
		updateAVX2(dst, src, &t.Rows[0], &views[0], add, remove)
	}
}

// Output adds the rows of some inputs to src, clamps and squares the sums, and
// returns their product with out, whose weights may not exceed ±127.
func (t *Tile) Output(src *Sums, views [][4]uint16, add []uint16, out *Sums) int32 {
	switch {
	case !hasAVX2:
		return outputGo(src, t.Rows, views, add, out)
	case t.Half:
		return outputHalfAVX2(src, &t.Rows[0], &views[0], add, out)
	case hasAVX512:
		return outputAVX512(src, &t.Rows[0], &views[0], add, out)
	}
	return outputAVX2(src, &t.Rows[0], &views[0], add, out)
}
