package kernel

// Sum sets dst to start plus table[view[r]] for each r in rows. The caller
// guarantees that every index is in range: the assembly does not check.
func Sum(dst, start *Row, table []Row, view, rows []uint16) {
	if useAVX2 {
		sumAVX2(dst, start, table, view, rows)
	} else {
		sumGo(dst, start, table, view, rows)
	}
}

// Scatter adds src to table[view[r]] for each r in rows. Indices are trusted as
// in [Sum].
func Scatter(src *Row, table []Row, view, rows []uint16) {
	if useAVX2 {
		scatterAVX2(src, table, view, rows)
	} else {
		scatterGo(src, table, view, rows)
	}
}

// Activate adds clamp(acc, 0, 1)² to sum, and replaces acc by the derivative of
// that function.
func Activate(acc, sum *Row) {
	if useAVX2 {
		activateAVX2(acc, sum)
	} else {
		activateGo(acc, sum)
	}
}

// Scale multiplies dst, element by element, by the row by and then by factor.
func Scale(dst, by *Row, factor float32) {
	if useAVX2 {
		scaleAVX2(dst, by, factor)
	} else {
		scaleGo(dst, by, factor)
	}
}

// Drain adds src to dst and clears src.
func Drain(dst, src *Row) {
	if useAVX2 {
		drainAVX2(dst, src)
	} else {
		drainGo(dst, src)
	}
}

// Adam updates the moments m and v from grad, then moves and clips the weights w.
func Adam(w, m, v, grad *Row, s *Step) {
	if useAVX2 {
		adamAVX2(w, m, v, grad, s)
	} else {
		adamGo(w, m, v, grad, s)
	}
}
