package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Ratio estimates Σx/Σy from one pair of sums a game, such as its checks and its
// plies. With y = 1 it is a plain mean. Whole numbers sum exactly, so for them the
// order of Add and Merge changes nothing. The zero value is empty.
type Ratio struct {
	n, x, y, xx, xy, yy float64
}

// Add records one game.
func (r *Ratio) Add(x, y float64) { r.Merge(Ratio{1, x, y, x * x, x * y, y * y}) }

// Merge adds the games of o.
func (r *Ratio) Merge(o Ratio) {
	*r = Ratio{r.n + o.n, r.x + o.x, r.y + o.y, r.xx + o.xx, r.xy + o.xy, r.yy + o.yy}
}

// Games returns how many were added.
func (r Ratio) Games() int { return int(r.n) }

// Mean returns the ratio of counts that cannot be negative, with Student's
// interval. efficiency is the effective sample size as a share of the games. Fewer
// than two independent games leave the interval undefined.
func (r Ratio) Mean(efficiency float64) Estimate {
	if r.y == 0 {
		return Unknown()
	}
	value, n := r.x/r.y, r.n*efficiency
	if n < 2 {
		return Estimate{value, math.NaN(), math.NaN()}
	}
	half := student(n-1) * math.Sqrt(r.sampleVariance(n))
	return Estimate{value, max(0, value-half), value + half}
}

// Share is Mean for an x that is part of its y. The interval is Wilson's at the
// sample size that gives the variance seen between games, so that it stays
// within 0 and 1 and is not empty at either.
func (r Ratio) Share(efficiency float64) Estimate {
	if r.y == 0 {
		return Unknown()
	}
	p, n := r.x/r.y, r.n*efficiency
	if n < 2 || r.sampleVariance(n) == 0 {
		return wilson(p, n)
	}
	widen := student(n-1) / z
	return wilson(p, p*(1-p)/(r.sampleVariance(n)*widen*widen))
}

// Rate is for an x of 0 or 1 and a y of 1: it gives Wilson's interval.
func (r Ratio) Rate(efficiency float64) Estimate {
	return Rate(int(r.x), int(r.y), max(1, r.y*efficiency))
}

// variance is the ratio's by the delta method, if the games are independent.
func (r Ratio) variance() float64 {
	if r.y == 0 {
		return 0
	}
	ratio := r.x / r.y
	residual := r.xx - 2*ratio*r.xy + ratio*ratio*r.yy
	if residual <= 1e-12*r.xx { // only rounding is left
		return 0
	}
	return residual / (r.y * r.y)
}

// sampleVariance is the variance for an effective sample of n, with Bessel's correction.
func (r Ratio) sampleVariance(n float64) float64 { return r.variance() * r.n / (n - 1) }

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
