package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
)

// maxSingletons is the largest share of singletons at which the entropy gets an upper
// limit. With more, too much probability lies in classes that were never seen.
const maxSingletons = 0.02

// Entropy estimates, in bits, the entropy of the distribution from which
// classes were drawn counts[i] times each. It corrects for classes that are
// rare (Grassberger's estimator). When many classes were seen only once, the
// value is too low by an unknown amount, and High is infinite. Fewer than 30
// draws give no estimate.
func Entropy(counts []int) Estimate {
	var n, singletons, sum, squares float64
	for _, count := range counts {
		if count == 0 {
			continue
		}
		c := float64(count)
		g := grassberger(count)
		n, sum, squares = n+c, sum+c*g, squares+c*g*g
		if count == 1 {
			singletons++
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
	if singletons > maxSingletons*n {
		e.High = math.Inf(1)
	}
	return e.Map(func(nats float64) float64 { return nats / math.Ln2 })
}

// ObservedEntropy is the entropy of the counts themselves, in bits, with no correction.
func ObservedEntropy(counts []int) float64 {
	shares := make([]float64, len(counts))
	for i, count := range counts {
		shares[i] = float64(count)
	}
	floats.Scale(1/floats.Sum(shares), shares)
	return stat.Entropy(shares) / math.Ln2
}

// grassberger stands in for ln(count), which is biased for small counts.
func grassberger(count int) float64 {
	return mathext.Digamma(float64(count/2)+0.5) + math.Ln2
}
