//go:build !wasm

package vector

func addRow(sums, row *Row) {
	for i, w := range row {
		sums[i] += w
	}
}

func subtractRow(sums, row *Row) {
	for i, w := range row {
		sums[i] -= w
	}
}
