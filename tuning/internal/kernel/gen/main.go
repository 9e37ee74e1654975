// Command gen writes the AVX2 kernels of the network trainer. It is a module of
// its own so that the product does not depend on avo.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vectors      = 8  // in a Row
	shortVectors = 4  // in a Fixed or a Packed
	vectorBytes  = 32 // in a YMM register
	shortShift   = 7  // log₂ of a Fixed's or a Packed's bytes
	fixedOne     = 2040
	lessThan     = 1 // VCMPPS predicate
)

func main() {
	build.Package("github.com/onekingshogi/oneking/tuning/internal/kernel/gen/types")
	build.ConstraintExpr("!purego")
	fix()
	sum()
	activate()
	scale()
	pack()
	gather()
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

// broadcast returns a register with a 32-bit constant in every lane.
func broadcast(name string, value operand.Constant) reg.VecVirtual {
	y := build.YMM()
	build.VBROADCASTSS(build.ConstData(name, value), y)
	return y
}

// each emits a loop that runs body with each number of a []uint16 parameter.
func each(list string, body func(number reg.Register)) {
	next := build.Load(build.Param(list).Base(), build.GP64())
	left := build.Load(build.Param(list).Len(), build.GP64())
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef("done"))
	build.Label("loop")
	number := build.GP64()
	build.MOVWQZX(operand.Mem{Base: next}, number)
	body(number)
	build.ADDQ(operand.U8(2), next)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("loop"))
	build.Label("done")
}

func fix() {
	begin("fixVector", "func(dst *Fixed, src *Row)")
	dst, src, one := pointer("dst"), pointer("src"), broadcast("fixedOne", operand.F32(fixedOne))
	for i := range shortVectors {
		halves := [2]reg.VecVirtual{build.YMM(), build.YMM()}
		for j, y := range halves {
			build.VMULPS(vector(src, 2*i+j), one, y)
			build.VCVTPS2DQ(y, y)
		}
		build.VPACKSSDW(halves[1], halves[0], halves[0])
		build.VPERMQ(operand.U8(0b11_01_10_00), halves[0], halves[0]) // packing interleaves the 128-bit lanes
		build.VMOVUPS(halves[0], vector(dst, i))
	}
	end()
}

func sum() {
	begin("sumVector", "func(dst, start *[4]Fixed, table []Fixed, views [][4]uint16, inputs []uint16)")
	start := pointer("start")
	var sums [4 * shortVectors]reg.VecVirtual
	for i := range sums {
		sums[i] = load(start, i)
	}
	table := build.Load(build.Param("table").Base(), build.GP64())
	views := build.Load(build.Param("views").Base(), build.GP64())
	each("inputs", func(input reg.Register) {
		for view := range 4 {
			row := build.GP64()
			build.MOVWQZX(operand.Mem{Base: views, Index: input, Scale: 8, Disp: 2 * view}, row)
			build.SHLQ(operand.U8(shortShift), row)
			build.ADDQ(table, row)
			for i, y := range sums[view*shortVectors:][:shortVectors] {
				build.VPADDSW(vector(row, i), y, y)
			}
		}
	})
	dst := pointer("dst")
	for i, y := range sums {
		build.VMOVUPS(y, vector(dst, i))
	}
	end()
}

func activate() {
	begin("activateVector", "func(derivative, hidden *Row, sums *Fixed)")
	derivative, hidden, sums := pointer("derivative"), pointer("hidden"), pointer("sums")
	low, high, unit := zero(), broadcast("one", operand.F32(1)), broadcast("unit", operand.F32(1.0/fixedOne))
	for i := range vectors {
		c, below, square := build.YMM(), build.YMM(), build.YMM()
		build.VPMOVSXWD(operand.Mem{Base: sums, Disp: i * vectorBytes / 2}, c)
		build.VCVTDQ2PS(c, c)
		build.VMULPS(unit, c, c)
		build.VCMPPS(operand.U8(lessThan), high, c, below)
		build.VMAXPS(low, c, c)
		build.VMINPS(high, c, c)
		build.VMULPS(c, c, square)
		build.VADDPS(vector(hidden, i), square, square)
		build.VMOVUPS(square, vector(hidden, i))
		build.VADDPS(c, c, c)
		build.VANDPS(below, c, c)
		build.VMOVUPS(c, vector(derivative, i))
	}
	end()
}

func pack() {
	begin("packVector", "func(dst *Packed, src *Row)")
	dst, src, half := pointer("dst"), pointer("src"), broadcast("half", operand.U32(1<<15))
	for i := range shortVectors {
		low, high := build.YMM(), build.YMM()
		build.VPADDD(vector(src, i), half, low)
		build.VPADDD(vector(src, i+shortVectors), half, high)
		build.VPSRLD(operand.U8(16), low, low)
		build.VPBLENDW(operand.U8(0b10101010), high, low, low)
		build.VMOVUPS(low, vector(dst, i))
	}
	end()
}

func gather() {
	begin("gatherVector", "func(dst, ahead *Row, table []Packed, rows []uint16)")
	dst, highHalf := pointer("dst"), broadcast("highHalf", operand.U32(0xffff0000))
	for i, ahead := 0, pointer("ahead"); i < vectors; i += 2 {
		build.PREFETCHT0(vector(ahead, i))
	}
	var sums [vectors]reg.VecVirtual
	for i := range sums {
		sums[i] = load(dst, i)
	}
	table := build.Load(build.Param("table").Base(), build.GP64())
	each("rows", func(row reg.Register) {
		build.SHLQ(operand.U8(shortShift), row)
		build.ADDQ(table, row)
		for i := range shortVectors {
			high, low := load(row, i), build.YMM()
			build.VPSLLD(operand.U8(16), high, low)
			build.VPAND(highHalf, high, high)
			build.VADDPS(low, sums[i], sums[i])
			build.VADDPS(high, sums[i+shortVectors], sums[i+shortVectors])
		}
	})
	for i, y := range sums {
		build.VMOVUPS(y, vector(dst, i))
	}
	end()
}

func scale() {
	begin("scaleVector", "func(dst, by *Row, factor float32)")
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
	begin("drainVector", "func(dst, src *Row)")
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
	begin("adamVector", "func(w, m, v, grad *Row, s *Step)")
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
