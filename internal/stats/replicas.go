package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Across returns an estimate from the pooled games of several replicas, with the replica as
// its unit. The interval is Student's, from the same figure in each replica. Neither end
// comes nearer than it was, since a few replicas may agree by chance. Figures that are not
// finite are left out, and fewer than two leave the interval undefined.
func (e Estimate) Across(replicas []float64) Estimate {
	known := slices.DeleteFunc(slices.Clone(replicas), func(x float64) bool { return !finite(x) })
	return e.atLeast(stat.Variance(known, nil)/float64(len(known)), len(known))
}

// AcrossPairs is Across for the difference of two figures. a[i] and b[i] are from one replica,
// whose quirks cancel. One figure may have further replicas than the other.
func (e Estimate) AcrossPairs(a, b []float64) Estimate {
	pairs := min(len(a), len(b))
	if pairs < 2 {
		return e.atLeast(0, pairs)
	}
	na, nb := float64(len(a)), float64(len(b))
	va, vb := stat.Variance(a, nil), stat.Variance(b, nil)
	variance := va/na + vb/nb
	if r := stat.Correlation(a[:pairs], b[:pairs], nil); finite(r) {
		variance -= 2 * r * math.Sqrt(va*vb) * float64(pairs) / (na * nb)
	}
	return e.atLeast(max(0, variance), pairs)
}

// atLeast widens e to Student's interval for a variance that was estimated from n replicas.
func (e Estimate) atLeast(variance float64, n int) Estimate {
	half := math.NaN()
	if n >= 2 {
		half = student(float64(n-1)) * math.Sqrt(variance)
	}
	return Estimate{e.Value, min(e.Low, e.Value-half), max(e.High, e.Value+half)}
}

// Exact returns a value whose interval has no width, to be widened by [Estimate.Across].
func Exact(x float64) Estimate { return Estimate{x, x, x} }

// Mean estimates a figure that each replica knows exactly, such as its theory's value.
func Mean(replicas []float64) Estimate { return Exact(stat.Mean(replicas, nil)).Across(replicas) }

// Within moves the ends into the range that the figure can take.
func (e Estimate) Within(low, high float64) Estimate {
	return e.Map(func(x float64) float64 { return max(low, min(x, high)) })
}

// StandsOutAcross is [Estimate.StandsOut] for an interval from so many replicas. Student's
// tails are heavy, so the correction widens it more.
func (e Estimate) StandsOutAcross(x float64, among, replicas int) bool {
	if replicas < 2 {
		return e.StandsOut(x, among)
	}
	t := distuv.StudentsT{Sigma: 1, Nu: float64(replicas - 1)}
	return e.Scaled(t.Quantile(1-0.025/float64(max(1, among))) / t.Quantile(0.975)).Excludes(x)
}

// PooledElo estimates a lead in Elo from several matches as if they were one. It is unknown
// if there are no pairs.
func PooledElo(matches []Counts) Estimate {
	var all Counts
	for _, pairs := range matches {
		for class, n := range pairs {
			all[class] += n
		}
	}
	pooled, err := Summarize(all, nil, 1)
	if err != nil {
		return Unknown()
	}
	return pooled.Elo
}

// SmoothedElo counts half a level pair more than were played, so that a clean sweep is finite.
func (c Counts) SmoothedElo() float64 {
	points := 0.25
	for class, n := range c {
		points += float64(n) * pairScore(class)
	}
	return Elo(points / (float64(c.Total()) + 0.5))
}
