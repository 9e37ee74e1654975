//go:build !purego

package kernel

// Every arm64 processor has NEON.
const useVector = true

//go:noescape
func fixVector(dst *Fixed, src *Row)

//go:noescape
func sumVector(dst, start *[4]Fixed, table []Fixed, views [][4]uint16, inputs []uint16)

//go:noescape
func activateVector(derivative, hidden *Row, sums *Fixed)

//go:noescape
func scaleVector(dst, by *Row, factor float32)

//go:noescape
func packVector(dst *Packed, src *Row)

//go:noescape
func gatherVector(dst, ahead *Row, table []Packed, rows []uint16)

//go:noescape
func drainVector(dst, src *Row)

//go:noescape
func adamVector(w, m, v, grad *Row, s *Step)
