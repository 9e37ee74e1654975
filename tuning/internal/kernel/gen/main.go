// Command gen writes the AVX2 kernels of the network trainer. It is a module of
// its own so that the product does not depend on avo.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vectors     = 8  // in a row
	vectorBytes = 32 // in a YMM register
	rowShift    = 8  // log₂ of a row's bytes
	lessThan    = 1  // VCMPPS predicate
)

func main() {
	build.Package("github.com/onekingshogi/oneking/tuning/internal/kernel/gen/types")
	build.ConstraintExpr("!purego")
	sum()
	scatter()
	activate()
	scale()
	drain()
	adam()
	build.Generate()
}

func begin(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

func pointer(param string) reg.Register { return build.Load(build.Param(param), build.GP64()) }

func vector(row reg.Register, i int) operand.Mem {
	return operand.Mem{Base: row, Disp: i * vectorBytes}
}

func load(row reg.Register, i int) reg.VecVirtual {
	y := build.YMM()
	build.VMOVUPS(vector(row, i), y)
	return y
}

func zero() reg.VecVirtual {
	y := build.YMM()
	build.VXORPS(y, y, y)
	return y
}

// eachRow emits a loop that runs body with the address of table[view[r]] for
// each r in rows.
func eachRow(body func(row reg.Register)) {
	table := build.Load(build.Param("table").Base(), build.GP64())
	view := build.Load(build.Param("view").Base(), build.GP64())
	rows := build.Load(build.Param("rows").Base(), build.GP64())
	left := build.Load(build.Param("rows").Len(), build.GP64())
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef("done"))
	build.Label("loop")
	row := build.GP64()
	build.MOVWQZX(operand.Mem{Base: rows}, row)
	build.MOVWQZX(operand.Mem{Base: view, Index: row, Scale: 2}, row)
	build.SHLQ(operand.U8(rowShift), row)
	build.ADDQ(table, row)
	body(row)
	build.ADDQ(operand.U8(2), rows)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("loop"))
	build.Label("done")
}

func sum() {
	begin("sumAVX2", "func(dst, start *Row, table []Row, view, rows []uint16)")
	start := pointer("start")
	var acc [vectors]reg.VecVirtual
	for i := range acc {
		acc[i] = load(start, i)
	}
	eachRow(func(row reg.Register) {
		for i, y := range acc {
			build.VADDPS(vector(row, i), y, y)
		}
	})
	dst := pointer("dst")
	for i, y := range acc {
		build.VMOVUPS(y, vector(dst, i))
	}
	end()
}

func scatter() {
	begin("scatterAVX2", "func(src *Row, table []Row, view, rows []uint16)")
	src := pointer("src")
	var held [vectors]reg.VecVirtual
	for i := range held {
		held[i] = load(src, i)
	}
	eachRow(func(row reg.Register) {
		for i, y := range held {
			t := build.YMM()
			build.VADDPS(vector(row, i), y, t)
			build.VMOVUPS(t, vector(row, i))
		}
	})
	end()
}

func activate() {
	unit := build.ConstData("one", operand.F32(1))
	begin("activateAVX2", "func(acc, sum *Row)")
	acc, sum := pointer("acc"), pointer("sum")
	low, high := zero(), build.YMM()
	build.VBROADCASTSS(unit, high)
	for i := range vectors {
		c, below, square := load(acc, i), build.YMM(), build.YMM()
		build.VCMPPS(operand.U8(lessThan), high, c, below)
		build.VMAXPS(low, c, c)
		build.VMINPS(high, c, c)
		build.VMULPS(c, c, square)
		build.VADDPS(vector(sum, i), square, square)
		build.VMOVUPS(square, vector(sum, i))
		build.VADDPS(c, c, c)
		build.VANDPS(below, c, c)
		build.VMOVUPS(c, vector(acc, i))
	}
	end()
}

func scale() {
	begin("scaleAVX2", "func(dst, by *Row, factor float32)")
	dst, by, factor := pointer("dst"), pointer("by"), build.YMM()
	build.VBROADCASTSS(build.Load(build.Param("factor"), build.XMM()), factor)
	for i := range vectors {
		y := load(dst, i)
		build.VMULPS(vector(by, i), y, y)
		build.VMULPS(factor, y, y)
		build.VMOVUPS(y, vector(dst, i))
	}
	end()
}

func drain() {
	begin("drainAVX2", "func(dst, src *Row)")
	dst, src, blank := pointer("dst"), pointer("src"), zero()
	for i := range vectors {
		y := load(dst, i)
		build.VADDPS(vector(src, i), y, y)
		build.VMOVUPS(y, vector(dst, i))
		build.VMOVUPS(blank, vector(src, i))
	}
	end()
}

func adam() {
	begin("adamAVX2", "func(w, m, v, grad *Row, s *Step)")
	weights, first, second, grad, step := pointer("w"), pointer("m"), pointer("v"), pointer("grad"), pointer("s")
	k := map[string]reg.VecVirtual{}
	for i, field := range []string{"Beta1", "Gain1", "Beta2", "Gain2", "Rate", "Epsilon", "Keep", "Min", "Max", "Floor"} {
		k[field] = build.YMM()
		build.VBROADCASTSS(operand.Mem{Base: step, Disp: 4 * i}, k[field])
	}
	// moment sets the i'th vector of row to beta·row + gain·x, and returns it.
	moment := func(row reg.Register, i int, beta, gain, x reg.VecVirtual) reg.VecVirtual {
		y, t := build.YMM(), build.YMM()
		build.VMULPS(vector(row, i), beta, y)
		build.VMULPS(gain, x, t)
		build.VADDPS(t, y, y)
		build.VMOVUPS(y, vector(row, i))
		return y
	}
	for i := range vectors {
		g, w := load(grad, i), build.YMM()
		build.VADDPS(k["Floor"], g, g)
		m := moment(first, i, k["Beta1"], k["Gain1"], g)
		build.VMULPS(g, g, g)
		v := moment(second, i, k["Beta2"], k["Gain2"], g)
		build.VSQRTPS(v, v)
		build.VADDPS(k["Epsilon"], v, v)
		build.VMULPS(k["Rate"], m, m)
		build.VDIVPS(v, m, m)
		build.VMULPS(vector(weights, i), k["Keep"], w)
		build.VSUBPS(m, w, w)
		build.VMAXPS(k["Min"], w, w)
		build.VMINPS(k["Max"], w, w)
		build.VMOVUPS(w, vector(weights, i))
	}
	end()
}
