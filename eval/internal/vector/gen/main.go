// Command gen writes the amd64 code of package vector.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	rowShift = 7 // a row has 128 bytes
	rowBytes = 1 << rowShift
	one      = 255
)

// A whole tile's four views fill these sixteen registers.
var ymm = []reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
	reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

// With AVX-512 they fill eight.
var zmm = []reg.VecPhysical{reg.Z0, reg.Z1, reg.Z2, reg.Z3, reg.Z4, reg.Z5, reg.Z6, reg.Z7}

// kernel is one variant of the two functions.
type kernel struct {
	suffix string
	sums   []reg.VecPhysical // all four views
}

func main() {
	build.ConstraintExpr("!purego")
	bounds := build.GLOBL("bounds", build.RODATA|build.NOPTR) // 64 bytes of zero, then of one
	for i := range 16 {
		build.DATA(8*i, operand.U64(uint64(i/8)*one*0x0001000100010001))
	}
	for _, k := range []kernel{{"AVX2", ymm}, {"HalfAVX2", ymm[:8]}, {"AVX512", zmm}} {
		k.update()
		k.output(bounds)
	}
	build.Generate()
}

func pointer(name string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(name), build.GP64())}
}

// move copies a register to or from memory.
func (k kernel) move(from, to operand.Op) {
	if k.sums[0].Size() == reg.Z0.Size() {
		build.VMOVDQU64(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

func (k kernel) perView() int { return len(k.sums) / 4 }

// offset returns where the i'th register's units are, in four rows.
func (k kernel) offset(i int) int {
	return i/k.perView()*rowBytes + i%k.perView()*int(k.sums[i].Size())
}

func (k kernel) loadSums() {
	src := pointer("src")
	for i, sum := range k.sums {
		k.move(src.Offset(k.offset(i)), sum)
	}
}

// applyRows adds or subtracts the four rows of each input in a list.
func (k kernel) applyRows(list string, apply func(...operand.Op)) {
	rows, views := pointer("rows"), pointer("views")
	next := build.Load(build.Param(list).Base(), build.GP64())
	left := build.Load(build.Param(list).Len(), build.GP64())
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef(list + "Done"))
	build.Label(list + "Next")
	input := build.GP64()
	build.MOVWQZX(operand.Mem{Base: next}, input)
	for view := range 4 {
		row := build.GP64()
		build.MOVWQZX(views.Idx(input, 8).Offset(2*view), row)
		build.SHLQ(operand.U8(rowShift), row)
		build.ADDQ(rows.Base, row)
		for i, sum := range k.sums[view*k.perView() : (view+1)*k.perView()] {
			apply(operand.Mem{Base: row, Disp: k.offset(i)}, sum, sum)
		}
	}
	build.ADDQ(operand.U8(2), next)
	build.DECQ(left)
	build.JNZ(operand.LabelRef(list + "Next"))
	build.Label(list + "Done")
}

func (k kernel) update() {
	build.TEXT("update"+k.suffix, build.NOSPLIT, "func(dst, src *[4][64]int16, rows *[64]int16, views *[4]uint16, add, remove []uint16)")
	build.Pragma("noescape")
	k.loadSums()
	k.applyRows("add", build.VPADDW)
	k.applyRows("remove", build.VPSUBW)
	dst := pointer("dst")
	for i, sum := range k.sums {
		k.move(sum, dst.Offset(k.offset(i)))
	}
	build.VZEROUPPER()
	build.RET()
}

func (k kernel) output(bounds operand.Mem) {
	build.TEXT("output"+k.suffix, build.NOSPLIT, "func(src *[4][64]int16, rows *[64]int16, views *[4]uint16, add []uint16, out *[4][64]int16) int32")
	build.Pragma("noescape")
	k.loadSums()
	k.applyRows("add", build.VPADDSW)
	for _, sum := range k.sums {
		build.VPMAXSW(bounds, sum, sum)
		build.VPMINSW(bounds.Offset(64), sum, sum)
	}

	// A unit times its weight fits 16 bits, and a second multiplication widens.
	// The first unit waits on the stack, to free its register.
	out, spill := pointer("out"), build.AllocLocal(int(k.sums[0].Size()))
	total, product := k.sums[1], k.sums[0]
	k.move(product, spill)
	for i, unit := range k.sums[1:] {
		build.VPMULLW(out.Offset(k.offset(i+1)), unit, product)
		build.VPMADDWD(product, unit, unit)
		if i > 0 {
			build.VPADDD(unit, total, total)
		}
	}
	k.move(spill, product)
	build.VPMULLW(out, product, product)
	build.VPMADDWD(spill, product, product)
	build.VPADDD(product, total, total)

	if total.Size() == reg.Z0.Size() {
		build.VEXTRACTI64X4(operand.U8(1), total, product.AsY())
		build.VPADDD(product.AsY(), total.AsY(), total.AsY())
	}
	build.VEXTRACTI128(operand.U8(1), total.AsY(), product.AsX())
	build.VPADDD(product.AsX(), total.AsX(), total.AsX())
	for _, order := range []operand.U8{0x4E, 0xB1} {
		build.VPSHUFD(order, total.AsX(), product.AsX())
		build.VPADDD(product.AsX(), total.AsX(), total.AsX())
	}
	result := build.GP32()
	build.VMOVD(total.AsX(), result)
	build.Store(result, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}
