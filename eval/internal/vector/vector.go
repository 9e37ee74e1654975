// Package vector holds the network's inner loop, in Go and in AVX2, AVX-512
// and NEON assembly that gives the same integers.
//
// It works on one tile of hidden units. It takes a table that gives each input's
// row in the four views, and lists of inputs. The assembly does not check the indices.
//
// An extra input must be its own mirror image: it has one row in views 0 and 1, and one in views
// 2 and 3. The result is exact if the new sums fit 16 bits, the extra rows' own sums do too,
// and no output weight exceeds ±127.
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

func evaluateGo(sums, units, out *Sums, rows []Row, views [][4]uint16, add, remove, extra []uint16) int32 {
	var total int32
	var added Row
	for view := range sums {
		kept := &sums[view]
		for _, in := range add {
			addRow(kept, &rows[views[in][view]])
		}
		for _, in := range remove {
			subtractRow(kept, &rows[views[in][view]])
		}
		if view%2 == 0 {
			added = Row{}
			for _, in := range extra {
				addRow(&added, &rows[views[in][view]])
			}
		}
		for i, sum := range kept {
			unit := max(0, min(int32(sum)+int32(added[i]), One))
			units[view][i] = int16(unit)
			total += unit * unit * int32(out[view][i])
		}
	}
	return total
}
