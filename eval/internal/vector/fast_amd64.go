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

// Evaluate adds the rows of some inputs to sums, and removes others. It then takes those
// sums with the rows of the extra inputs, clamps them into units, and returns their squares' product with out.
func (t *Tile) Evaluate(sums, units, out *Sums, views [][4]uint16, add, remove, extra []uint16) int32 {
	switch {
	case !hasAVX2:
		return evaluateGo(sums, units, out, t.Rows, views, add, remove, extra)
	case t.Half:
		return evaluateHalfAVX2(sums, units, out, &t.Rows[0], &views[0], add, remove, extra)
	case hasAVX512:
		return evaluateAVX512(sums, units, out, &t.Rows[0], &views[0], add, remove, extra)
	}
	return evaluateAVX2(sums, units, out, &t.Rows[0], &views[0], add, remove, extra)
}

// Prefetch starts bringing the rows of some inputs into the cache.
func (t *Tile) Prefetch(views [][4]uint16, inputs []uint16) { prefetch(&t.Rows[0], &views[0], inputs) }

// AddLayer adds to sums what a tile's units, as Evaluate left them, give to the second layer.
func AddLayer(sums *LayerSums, weights *LayerWeights, mover, opponent *[2]Row) {
	if hasAVX2 {
		addLayerAVX2(sums, weights, mover, opponent)
	} else {
		addLayerGo(sums, weights, mover, opponent)
	}
}
