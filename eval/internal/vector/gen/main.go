// Command gen writes the AVX2 code of package vector.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vectorBytes = 32
	perView     = 4 // vectors in a row
	rowShift    = 7 // a row has 128 bytes
	one         = 255
)

// sums is all four views: it fills the sixteen vector registers.
var sums = []reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
	reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

func main() {
	build.ConstraintExpr("!purego")
	update()
	output()
	build.Generate()
}

func pointer(name string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(name), build.GP64())}
}

func loadSums() {
	src := pointer("src")
	for i, sum := range sums {
		build.VMOVDQU(src.Offset(i*vectorBytes), sum)
	}
}

// applyRows adds or subtracts the four rows of each input in a list.
func applyRows(list string, apply func(...operand.Op)) {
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
		for i, sum := range sums[view*perView : (view+1)*perView] {
			apply(operand.Mem{Base: row, Disp: i * vectorBytes}, sum, sum)
		}
	}
	build.ADDQ(operand.U8(2), next)
	build.DECQ(left)
	build.JNZ(operand.LabelRef(list + "Next"))
	build.Label(list + "Done")
}

func update() {
	build.TEXT("updateAVX2", build.NOSPLIT, "func(dst, src *[4][64]int16, rows *[64]int16, views *[4]uint16, add, remove []uint16)")
	build.Pragma("noescape")
	loadSums()
	applyRows("add", build.VPADDW)
	applyRows("remove", build.VPSUBW)
	dst := pointer("dst")
	for i, sum := range sums {
		build.VMOVDQU(sum, dst.Offset(i*vectorBytes))
	}
	build.VZEROUPPER()
	build.RET()
}

func output() {
	build.TEXT("outputAVX2", build.NOSPLIT, "func(src *[4][64]int16, rows *[64]int16, views *[4]uint16, add []uint16, out *[4][64]int16) int32")
	build.Pragma("noescape")
	bounds := build.GLOBL("bounds", build.RODATA|build.NOPTR)
	for i := range 8 {
		build.DATA(8*i, operand.U64(uint64(i/4)*one*0x0001000100010001))
	}
	loadSums()
	applyRows("add", build.VPADDW)
	for _, sum := range sums {
		build.VPMAXSW(bounds, sum, sum)
		build.VPMINSW(bounds.Offset(vectorBytes), sum, sum)
	}

	// A unit times its weight fits 16 bits, and a second multiplication widens.
	// The first unit waits on the stack, to free its register.
	out, spill := pointer("out"), build.AllocLocal(vectorBytes)
	total, product := sums[1], sums[0]
	build.VMOVDQU(product, spill)
	for i, unit := range sums[1:] {
		build.VPMULLW(out.Offset((i+1)*vectorBytes), unit, product)
		build.VPMADDWD(product, unit, unit)
		if i > 0 {
			build.VPADDD(unit, total, total)
		}
	}
	build.VMOVDQU(spill, product)
	build.VPMULLW(out, product, product)
	build.VPMADDWD(spill, product, product)
	build.VPADDD(product, total, total)

	build.VEXTRACTI128(operand.U8(1), total, product.AsX())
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
