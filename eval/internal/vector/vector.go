// Package vector holds the network's two inner loops, in Go and in AVX2, AVX-512
// and NEON assembly that gives the same integers.
//
// Both work on one tile of hidden units. They take a table that gives each input's
// row in the four views, and lists of inputs. The assembly does not check the indices.
//
// Update's sums wrap round, so its result is exact if it fits. Output is exact whatever
// its sums come to, provided that any run of the rows that it adds stays within ±(32767 − One).
package vector

const (
	// Width is the number of hidden units in a view of one tile.
	Width = 64
	// One is the sum at which a hidden unit saturates.
	One = 255
)

// Row holds a number for each hidden unit.
type Row = [Width]int16

// Sums holds a Row for each view.
type Sums = [4]Row

// Tile holds the input weights of Width hidden units.
type Tile struct {
	Rows []Row
	// Half says that the second half of every row and of all sums is zero, so that
	// the AVX2 code may skip it.
	Half bool
}

func updateGo(dst, src *Sums, rows []Row, views [][4]uint16, add, remove []uint16) {
	*dst = *src
	for view := range dst {
		sums := &dst[view]
		for _, in := range add {
			for i, w := range &rows[views[in][view]] {
				sums[i] += w
			}
		}
		for _, in := range remove {
			for i, w := range &rows[views[in][view]] {
				sums[i] -= w
			}
		}
	}
}

func outputGo(src *Sums, rows []Row, views [][4]uint16, add []uint16, out *Sums) int32 {
	var added Sums
	updateGo(&added, &added, rows, views, add, nil)
	var total int32
	for view := range src {
		for i, sum := range &src[view] {
			unit := max(0, min(int32(sum)+int32(added[view][i]), One))
			total += unit * unit * int32(out[view][i])
		}
	}
	return total
}
