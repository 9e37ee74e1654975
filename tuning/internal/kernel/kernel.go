package kernel

import "math"

// Width is the number of values in a [Row].
const Width = 64

// Row is one row of weights, of their gradient, or of activations.
type Row [Width]float32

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

func sumGo(dst, start *Row, table []Row, view, rows []uint16) {
	*dst = *start
	for _, r := range rows {
		for i, w := range &table[view[r]] {
			dst[i] += w
		}
	}
}

func scatterGo(src *Row, table []Row, view, rows []uint16) {
	for _, r := range rows {
		dst := &table[view[r]]
		for i, g := range src {
			dst[i] += g
		}
	}
}

func activateGo(acc, sum *Row) {
	for i, a := range acc {
		c := min(max(a, 0), 1)
		sum[i] += float32(c * c)
		acc[i] = 0
		if a < 1 {
			acc[i] = c + c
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
