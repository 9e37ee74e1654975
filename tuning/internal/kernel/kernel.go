package kernel

import "math"

// Width is the number of values in a [Row].
const Width = 64

// Row is one row of weights, of their gradient, or of activations.
type Row [Width]float32

// Fixed is a Row in units of 1/[One]. Its sums saturate at about ±16.
type Fixed [Width]int16

// One is the number that stands for 1 in a [Fixed]. It is eight times the engine's
// own, so the engine's weights are held exactly.
const One = 2040

// Packed is a Row of bfloat16: the top halves of the floats. Element i is the low half
// of word i, and element i+32 its high half.
type Packed [Width / 2]uint32

const highHalf = 0xffff0000

// Step holds the constants of one [Adam] update. The assembly reads the fields
// by their offsets.
type Step struct {
	Beta1, Gain1 float32 // m = Beta1·m + Gain1·g
	Beta2, Gain2 float32 // v = Beta2·v + Gain2·g²
	Rate         float32 // learning rate, with the bias corrections folded in
	Epsilon      float32
	Keep         float32 // 1 − weight decay
	Min, Max     float32 // the range that weights are clipped to
	Floor        float32 // added to g, so that idle moments never become slow denormals
}

func fixGo(dst *Fixed, src *Row) {
	for i, w := range src {
		dst[i] = int16(math.RoundToEven(float64(w * One)))
	}
}

func sumGo(dst, start *[4]Fixed, table []Fixed, views [][4]uint16, inputs []uint16) {
	*dst = *start
	for _, input := range inputs {
		for v, r := range views[input] {
			sums := &dst[v]
			for i, w := range &table[r] {
				sums[i] = int16(min(max(int32(sums[i])+int32(w), math.MinInt16), math.MaxInt16))
			}
		}
	}
}

func activateGo(derivative, hidden *Row, sums *Fixed) {
	for i, sum := range sums {
		c := min(max(float32(sum)*(1.0/One), 0), 1)
		hidden[i] += float32(c * c)
		if derivative[i] = 0; c < 1 {
			derivative[i] = c + c
		}
	}
}

func packGo(dst *Packed, src *Row) {
	round := func(x float32) uint32 { return math.Float32bits(x) + 1<<15 }
	for i := range dst {
		dst[i] = round(src[i])>>16 | round(src[i+len(dst)])&highHalf
	}
}

func gatherGo(dst, _ *Row, table []Packed, rows []uint16) {
	for _, r := range rows {
		for i, pair := range &table[r] {
			dst[i] += math.Float32frombits(pair << 16)
			dst[i+len(Packed{})] += math.Float32frombits(pair & highHalf)
		}
	}
}

func scaleGo(dst, by *Row, factor float32) {
	for i := range dst {
		dst[i] = dst[i] * by[i] * factor
	}
}

func drainGo(dst, src *Row) {
	for i, g := range src {
		dst[i] += g
	}
	*src = Row{}
}

func adamGo(w, m, v, grad *Row, s *Step) {
	for i, g := range grad {
		g += s.Floor
		m[i] = float32(m[i]*s.Beta1) + float32(g*s.Gain1)
		v[i] = float32(v[i]*s.Beta2) + float32(g*g*s.Gain2)
		move := m[i] * s.Rate / (float32(math.Sqrt(float64(v[i]))) + s.Epsilon)
		w[i] = min(max(float32(w[i]*s.Keep)-move, s.Min), s.Max)
	}
}
