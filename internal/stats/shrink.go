package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Group is the score of one opening among several, and the variance of that score.
type Group struct {
	Score, Variance float64
}

// Differ reports whether the groups' scores differ at the 5% level (Cochran's Q).
func Differ(groups []Group) bool {
	if len(groups) < 2 {
		return false
	}
	centre, _ := pooledMean(groups, 0)
	q := 0.0
	for _, g := range groups {
		q += (g.Score - centre) * (g.Score - centre) / g.Variance
	}
	return distuv.ChiSquared{K: float64(len(groups) - 1)}.Survival(q) < 0.05
}

// Contenders lists, in order, the groups that may be the best: those that no
// other beats by more than chance allows among so many comparisons. When all
// are equal, fewer than one list in twenty has a single member.
func Contenders(groups []Group) []int {
	bar := distuv.UnitNormal.Quantile(1 - 0.05/float64(max(2, len(groups))))
	var list []int
	for i, g := range groups {
		beats := func(o Group) bool { return o.Score-g.Score > bar*math.Sqrt(o.Variance+g.Variance) }
		if !slices.ContainsFunc(groups, beats) {
			list = append(list, i)
		}
	}
	return list
}

// Shrink shrinks each score towards the common mean, uncertain scores most, so
// that a rare opening does not top a list by luck. The model is a normal
// hierarchical one, integrated over tau2, the variance of the true scores.
func Shrink(groups []Group) []Estimate {
	const steps, widest = 200, 0.25
	means, squares := make([]float64, len(groups)), make([]float64, len(groups))
	tau2s, weights, most := make([]float64, steps), make([]float64, steps), math.Inf(-1)
	for s := range steps {
		// The grid is finest near zero, where large samples need it. The prior is
		// flat in the variance: a flat prior on the deviation overshrinks the leader.
		u := (float64(s) + 0.5) / steps
		deviation := widest * u * u
		tau2s[s] = deviation * deviation
		weights[s] = 3*math.Log(u) + logEvidence(groups, tau2s[s])
		most = max(most, weights[s])
	}
	total := 0.0
	for s, tau2 := range tau2s {
		weight := math.Exp(weights[s] - most)
		total += weight
		centre, centreVariance := pooledMean(groups, tau2)
		for i, g := range groups {
			pull := g.Variance / (g.Variance + tau2)
			mean := g.Score + pull*(centre-g.Score)
			means[i] += weight * mean
			squares[i] += weight * (mean*mean + pull*tau2 + pull*pull*centreVariance)
		}
	}
	shrunk := make([]Estimate, len(groups))
	for i := range shrunk {
		mean := means[i] / total
		half := z * math.Sqrt(max(0, squares[i]/total-mean*mean))
		shrunk[i] = Estimate{mean, max(0, mean-half), min(1, mean+half)}
	}
	return shrunk
}

// pooledMean is the inverse-variance mean of the groups, where tau2 is the variance
// of their true scores.
func pooledMean(groups []Group, tau2 float64) (centre, variance float64) {
	var sum, weight float64
	for _, g := range groups {
		sum += g.Score / (g.Variance + tau2)
		weight += 1 / (g.Variance + tau2)
	}
	return sum / weight, 1 / weight
}

// logEvidence is the log-likelihood of tau2, with the mean integrated out.
func logEvidence(groups []Group, tau2 float64) float64 {
	centre, variance := pooledMean(groups, tau2)
	sum := math.Log(variance)
	for _, g := range groups {
		v := g.Variance + tau2
		sum -= math.Log(v) + (g.Score-centre)*(g.Score-centre)/v
	}
	return sum / 2
}
