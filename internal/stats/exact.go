package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
)

// ExactTest returns the two-sided p-value for a difference between the mean
// outcomes of two samples, which count their games with an outcome of 0, ½ and 1.
// It is the permutation test, and holds for any counts. With no halves it is a
// form of Fisher's exact test. Its time grows with the square of the smaller sample.
func ExactTest(a, b [3]int) float64 {
	size := func(counts [3]int) int { return counts[0] + counts[1] + counts[2] }
	if size(a) > size(b) {
		a, b = b, a
	}
	pooled := [3]int{a[0] + b[0], a[1] + b[1], a[2] + b[2]}
	n, total := size(a), size(pooled)
	// distance is how far a's half points are from their expectation, times total.
	distance := func(halves, ones int) int {
		d := (halves+2*ones)*total - (pooled[1]+2*pooled[2])*n
		return max(d, -d)
	}
	p := 0.0
	for ones := range min(n, pooled[2]) + 1 {
		for halves := range min(n-ones, pooled[1]) + 1 {
			if zeros := n - ones - halves; zeros <= pooled[0] && distance(halves, ones) >= distance(a[1], a[2]) {
				p += math.Exp(logChoose(pooled[0], zeros) + logChoose(pooled[1], halves) + logChoose(pooled[2], ones) - logChoose(total, n))
			}
		}
	}
	return min(1, p)
}

func logChoose(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
