package kernel

// Fix rounds src, whose values must lie within ±15, to the nearest [Fixed].
func Fix(dst *Fixed, src *Row) {
	if useVector {
		fixVector(dst, src)
	} else {
		fixGo(dst, src)
	}
}

// Sum sets dst[v] to start[v] plus table[views[input][v]] for each of the inputs.
func Sum(dst, start *[4]Fixed, table []Fixed, views [][4]uint16, inputs []uint16) {
	if useVector {
		sumVector(dst, start, table, views, inputs)
	} else {
		sumGo(dst, start, table, views, inputs)
	}
}

// Activate adds clamp(sums, 0, 1)² to hidden, and sets derivative to that function's.
func Activate(derivative, hidden *Row, sums *Fixed) {
	if useVector {
		activateVector(derivative, hidden, sums)
	} else {
		activateGo(derivative, hidden, sums)
	}
}

// Scale multiplies dst, element by element, by the row by and then by factor.
func Scale(dst, by *Row, factor float32) {
	if useVector {
		scaleVector(dst, by, factor)
	} else {
		scaleGo(dst, by, factor)
	}
}

// Pack rounds src to the nearest [Packed].
func Pack(dst *Packed, src *Row) {
	if useVector {
		packVector(dst, src)
	} else {
		packGo(dst, src)
	}
}

// Gather adds table[r] to dst for each r in rows. It prefetches ahead, the dst of a later call.
func Gather(dst, ahead *Row, table []Packed, rows []uint16) {
	if useVector {
		gatherVector(dst, ahead, table, rows)
	} else {
		gatherGo(dst, ahead, table, rows)
	}
}

// Drain adds src to dst and clears src.
func Drain(dst, src *Row) {
	if useVector {
		drainVector(dst, src)
	} else {
		drainGo(dst, src)
	}
}

// Adam updates the moments m and v from grad, then moves and clips the weights w.
func Adam(w, m, v, grad *Row, s *Step) {
	if useVector {
		adamVector(w, m, v, grad, s)
	} else {
		adamGo(w, m, v, grad, s)
	}
}
