package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Ratio estimates Σx/Σy from one pair of counts a game, such as its checks and
// its plies. With y = 1 it is a plain mean. The sums are integers, so the order
// of Add and Merge changes nothing. The zero value is empty.
type Ratio struct {
	n, x, y, xx, xy, yy int64
}

// Add records one game.
func (r *Ratio) Add(x, y int) {
	a, b := int64(x), int64(y)
	r.Merge(Ratio{1, a, b, a * a, a * b, b * b})
}

// Merge adds the games of o.
func (r *Ratio) Merge(o Ratio) {
	*r = Ratio{r.n + o.n, r.x + o.x, r.y + o.y, r.xx + o.xx, r.xy + o.xy, r.yy + o.yy}
}

// Mean returns the ratio of counts that cannot be negative, with Student's
// interval. efficiency is the effective sample size as a share of the games. Fewer
// than two independent games leave the interval undefined.
func (r Ratio) Mean(efficiency float64) Estimate {
	if r.y == 0 {
		return Unknown()
	}
	value, n := float64(r.x)/float64(r.y), float64(r.n)*efficiency
	if n < 2 {
		return Estimate{value, math.NaN(), math.NaN()}
	}
	half := student(n-1) * math.Sqrt(r.variance(n))
	return Estimate{value, max(0, value-half), value + half}
}

// Share is Mean for an x that is part of its y. The interval is Wilson's at the
// sample size that gives the variance seen between games, so that it stays
// within 0 and 1 and is not empty at either.
func (r Ratio) Share(efficiency float64) Estimate {
	if r.y == 0 {
		return Unknown()
	}
	p, n := float64(r.x)/float64(r.y), float64(r.n)*efficiency
	if n < 2 || r.variance(n) == 0 {
		return wilson(p, n)
	}
	widen := student(n-1) / z
	return wilson(p, p*(1-p)/(r.variance(n)*widen*widen))
}

// Rate is for an x of 0 or 1 and a y of 1: it gives Wilson's interval.
func (r Ratio) Rate(efficiency float64) Estimate {
	return Rate(int(r.x), int(r.y), max(1, float64(r.y)*efficiency))
}

// variance is the ratio's, by the delta method, for n independent games.
func (r Ratio) variance(n float64) float64 {
	y := float64(r.y)
	ratio := float64(r.x) / y
	residual := float64(r.xx) - 2*ratio*float64(r.xy) + ratio*ratio*float64(r.yy)
	if residual <= 1e-12*float64(r.xx) {
		return 0
	}
	return residual * float64(r.n) / (y * y) / (n - 1)
}

func student(freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
}

// Median estimates the median of whole numbers from their histogram, in which
// counts[v] games have the value v. The interval's ends are order statistics,
// and are undefined when the games are worth fewer than six independent ones.
func Median(counts []int, efficiency float64) Estimate {
	total := 0
	for _, count := range counts {
		total += count
	}
	if total == 0 {
		return Unknown()
	}
	ranked := func(rank int) float64 {
		value := 0
		for rank >= counts[value] {
			rank -= counts[value]
			value++
		}
		return float64(value)
	}
	e := Estimate{(ranked((total-1)/2) + ranked(total/2)) / 2, math.NaN(), math.NaN()}
	if n := float64(total) * efficiency; n >= 6 {
		rank := max(0, int(float64(total)*(0.5-z/2/math.Sqrt(n))-0.5))
		e.Low, e.High = ranked(rank), ranked(total-1-rank)
	}
	return e
}
