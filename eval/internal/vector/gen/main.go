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

// kernel is one variant of the function.
type kernel struct {
	suffix string
	sums   []reg.VecPhysical // all four views
}

func main() {
	build.ConstraintExpr("!purego")
	ones := build.GLOBL("ones", build.RODATA|build.NOPTR)
	for i := range 8 {
		build.DATA(8*i, operand.U64(one*0x0001000100010001))
	}
	for _, k := range []kernel{{"AVX2", ymm}, {"HalfAVX2", ymm[:8]}, {"AVX512", zmm}} {
		k.evaluate(ones)
	}
	prefetch()
	addLayer()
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

// eachRow loops over the inputs in a list, and visits their rows in some views, numbered from 0.
func eachRow(list string, rows, table operand.Mem, views []int, visit func(n int, row operand.Mem)) {
	next := build.Load(build.Param(list).Base(), build.GP64())
	left := build.Load(build.Param(list).Len(), build.GP64())
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef(list + "Done"))
	build.Label(list + "Next")
	input := build.GP64()
	build.MOVWQZX(operand.Mem{Base: next}, input)
	for n, view := range views {
		row := build.GP64()
		build.MOVWQZX(table.Idx(input, 8).Offset(2*view), row)
		build.SHLQ(operand.U8(rowShift), row)
		build.ADDQ(rows.Base, row)
		visit(n, operand.Mem{Base: row})
	}
	build.ADDQ(operand.U8(2), next)
	build.DECQ(left)
	build.JNZ(operand.LabelRef(list + "Next"))
	build.Label(list + "Done")
}

func prefetch() {
	build.TEXT("prefetch", build.NOSPLIT, "func(rows *[64]int16, views *[4]uint16, inputs []uint16)")
	build.Pragma("noescape")
	eachRow("inputs", pointer("rows"), pointer("views"), []int{0, 1, 2, 3}, func(_ int, row operand.Mem) {
		build.PREFETCHT0(row)
		build.PREFETCHT0(row.Offset(rowBytes / 2))
	})
	build.RET()
}

// applyRows adds or subtracts the rows of each input in a list. Each view in turn has the next registers.
func (k kernel) applyRows(list string, apply func(...operand.Op), rows, table operand.Mem, views ...int) {
	eachRow(list, rows, table, views, func(n int, row operand.Mem) {
		for i, sum := range k.sums[n*k.perView() : (n+1)*k.perView()] {
			apply(row.Offset(k.offset(i)), sum, sum)
		}
	})
}

func (k kernel) evaluate(ones operand.Mem) {
	build.TEXT("evaluate"+k.suffix, build.NOSPLIT, "func(sums, units, out *[4][64]int16, rows *[64]int16, views *[4]uint16, add, remove, extra []uint16) int32")
	build.Pragma("noescape")
	sums, rows, views := pointer("sums"), pointer("rows"), pointer("views")
	for i, sum := range k.sums {
		k.move(sums.Offset(k.offset(i)), sum)
	}
	k.applyRows("add", build.VPADDW, rows, views, 0, 1, 2, 3)
	k.applyRows("remove", build.VPSUBW, rows, views, 0, 1, 2, 3)
	for i, sum := range k.sums {
		k.move(sum, sums.Offset(k.offset(i)))
	}

	// The extra rows serve two views each, so their sums take half of the registers.
	extra, free := k.sums[:2*k.perView()], k.sums[2*k.perView():]
	unit, product, total, zero := free[0], free[1], free[2], free[3]
	for _, r := range append([]reg.VecPhysical{total, zero}, extra...) {
		build.VPXOR(r.AsX(), r.AsX(), r.AsX())
	}
	k.applyRows("extra", build.VPADDW, rows, views, 0, 2)

	// A unit times its weight fits 16 bits, and a second multiplication widens.
	units, out := pointer("units"), pointer("out")
	for i := range k.sums {
		side := i / (2 * k.perView())
		build.VPADDSW(sums.Offset(k.offset(i)), extra[side*k.perView()+i%k.perView()], unit)
		build.VPMAXSW(zero, unit, unit)
		build.VPMINSW(ones, unit, unit)
		k.move(unit, units.Offset(k.offset(i)))
		build.VPMULLW(out.Offset(k.offset(i)), unit, product)
		build.VPMADDWD(product, unit, unit)
		build.VPADDD(unit, total, total)
	}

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

func addLayer() {
	build.TEXT("addLayerAVX2", build.NOSPLIT, "func(sums *[8]int32, weights *[8][2][64]int16, mover, opponent *[2][64]int16)")
	build.Pragma("noescape")
	const vectorBytes = 32
	weights, totals, hidden, other := pointer("weights"), ymm[:8], ymm[8], ymm[9]
	for side, name := range []string{"mover", "opponent"} {
		views := pointer(name)
		for at := 0; at < rowBytes; at += vectorBytes {
			for view, r := range []reg.VecPhysical{hidden, other} {
				build.VMOVDQU(views.Offset(view*rowBytes+at), r)
				build.VPMULLW(r, r, r)
			}
			build.VPAVGW(other, hidden, hidden) // halves their sum, which needs 17 bits
			build.VPSRLW(operand.U8(3), hidden, hidden)
			for unit, total := range totals {
				if row := weights.Offset((2*unit+side)*rowBytes + at); side == 0 && at == 0 {
					build.VPMADDWD(row, hidden, total)
				} else {
					build.VPMADDWD(row, hidden, other)
					build.VPADDD(other, total, total)
				}
			}
		}
	}
	// Two rounds of adding neighbours leave four units in each half of two registers.
	for ; len(totals) > 2; totals = totals[:len(totals)/2] {
		for i := range len(totals) / 2 {
			build.VPHADDD(totals[2*i+1], totals[2*i], totals[i])
		}
	}
	build.VPERM2I128(operand.U8(0x20), totals[1], totals[0], hidden)
	build.VPERM2I128(operand.U8(0x31), totals[1], totals[0], other)
	sums := pointer("sums")
	build.VPADDD(other, hidden, hidden)
	build.VPADDD(sums, hidden, hidden)
	build.VMOVDQU(hidden, sums)
	build.VZEROUPPER()
	build.RET()
}
