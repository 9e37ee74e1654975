//go:build !purego

package vector

import "golang.org/x/sys/cpu"

//go:generate go run -C gen . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg vector

var hasAVX2 = cpu.X86.HasAVX2

// Code names the instructions in use.
func Code() string {
	if hasAVX2 {
		return "avx2"
	}
	return "go"
}

// Update sets dst to src with the rows of some inputs added and others removed.
func Update(dst, src *Sums, rows []Row, views [][4]uint16, add, remove []uint16) {
	if hasAVX2 {
		updateAVX2(dst, src, &rows[0], &views[0], add, remove)
	} else {
		updateGo(dst, src, rows, views, add, remove)
	}
}

// Output adds the rows of some inputs to src, clamps and squares the sums, and
// returns their product with out, whose weights may not exceed ±127.
func Output(src *Sums, rows []Row, views [][4]uint16, add []uint16, out *Sums) int32 {
	if hasAVX2 {
		return outputAVX2(src, &rows[0], &views[0], add, out)
	}
	return outputGo(src, rows, views, add, out)
}
