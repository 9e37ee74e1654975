package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// maxSingles is the share of games alone in their class beyond which the unseen
// classes hold too much for the entropy to have an upper limit.
const maxSingles = 0.02

// Entropy estimates, in bits, the entropy of the distribution from which
// classes were drawn counts[i] times each. It corrects for classes that are
// rare (Grassberger's estimator). When many classes were seen only once, the
// value is too low by an unknown amount, and High is infinite. Fewer than 30
// draws give no estimate.
func Entropy(counts []int) Estimate {
	var n, singles, sum, squares float64
	for _, count := range counts {
		if count == 0 {
			continue
		}
		c := float64(count)
		g := grassberger(count)
		n, sum, squares = n+c, sum+c*g, squares+c*g*g
		if count == 1 {
			singles++
		}
	}
	if n < 30 {
		return Unknown()
	}
	mean := sum / n
	value := max(0, grassberger(int(n))-mean)
	// The second term is all that is left when the classes are equally likely.
	variance := max(0, squares/n-mean*mean)/n + float64(len(counts))/(2*n*n)
	half := z * math.Sqrt(variance)
	e := Estimate{value, max(0, value-half), value + half}
	if singles > maxSingles*n {
		e.High = math.Inf(1)
	}
	return e.Map(func(nats float64) float64 { return nats / math.Ln2 })
}

// grassberger stands in for ln(count), which is biased for small counts.
func grassberger(count int) float64 {
	return mathext.Digamma(float64(count/2)+0.5) + math.Ln2
}
