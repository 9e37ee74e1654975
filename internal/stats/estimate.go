package stats

import (
	"encoding/json"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// z is the standard normal quantile that leaves 2.5% on each side.
const z = 1.959963984540054

// EloPerLogit converts natural log-odds to Elo.
const EloPerLogit = 400 / math.Ln10

// Estimate is a value with its 95% interval. A part that is undefined is NaN,
// an open end is infinite, and JSON holds null for either.
type Estimate struct {
	Value, Low, High float64
}

// Unknown returns the estimate of which no part is defined.
func Unknown() Estimate { return Estimate{math.NaN(), math.NaN(), math.NaN()} }

// Known reports whether e has a finite value.
func (e Estimate) Known() bool { return finite(e.Value) }

// Bounded reports whether both ends of the interval are finite.
func (e Estimate) Bounded() bool { return finite(e.Low) && finite(e.High) }

// Excludes reports whether x lies outside the interval. An undefined end
// excludes nothing.
func (e Estimate) Excludes(x float64) bool { return x < e.Low || x > e.High }

// StandsOut is Excludes for one of several estimates that are looked at together.
// It widens the interval by Bonferroni's correction, which keeps the chance of any
// false alarm at 5%.
func (e Estimate) StandsOut(x float64, among int) bool {
	widen := distuv.UnitNormal.Quantile(1-0.025/float64(max(1, among))) / z
	return e.Scaled(widen).Excludes(x)
}

// Margin is half the interval's width.
func (e Estimate) Margin() float64 { return (e.High - e.Low) / 2 }

// Vague reports whether the interval of a share or a score says nothing. It then spans
// most of what is possible. Or it bounds an event that was never or always seen, by over
// five points: such a bound follows from the number of independent units alone, which for
// games on a few lines is far below the number of games.
func (e Estimate) Vague() bool {
	width := e.High - e.Low
	return width > 0.75 || width > 0.05 && (e.Value == 0 || e.Value == 1)
}

// Map applies an increasing function to the value and to both ends.
func (e Estimate) Map(f func(float64) float64) Estimate {
	return Estimate{f(e.Value), f(e.Low), f(e.High)}
}

// Minus is the difference of two independent estimates. Each end comes from the ends of
// the two intervals that move it that way (Zou and Donner's method), so that skewed
// intervals stay skewed.
func (e Estimate) Minus(o Estimate) Estimate {
	d := e.Value - o.Value
	return Estimate{d, d - math.Hypot(e.Value-e.Low, o.High-o.Value), d + math.Hypot(e.High-e.Value, o.Value-o.Low)}
}

// Scaled multiplies the distance of each end from the value by factor.
func (e Estimate) Scaled(factor float64) Estimate {
	if factor == 1 {
		return e
	}
	return e.Map(func(end float64) float64 { return e.Value + factor*(end-e.Value) })
}

// Elo converts a score to the rating difference that predicts it. Scores of 0
// and 1, or beyond, give infinities.
func Elo(score float64) float64 {
	score = min(max(score, 0), 1)
	return EloPerLogit * math.Log(score/(1-score))
}

// String writes the estimate as a lead in Elo is written: with signs, to one decimal,
// and without the parts that are not finite.
func (e Estimate) String() string {
	interval := "no bound"
	switch {
	case e.Bounded():
		interval = fmt.Sprintf("%+.1f to %+.1f", e.Low, e.High)
	case finite(e.Low):
		interval = fmt.Sprintf("at least %+.1f", e.Low)
	case finite(e.High):
		interval = fmt.Sprintf("at most %+.1f", e.High)
	}
	if !e.Known() {
		return interval + " (95%)"
	}
	return fmt.Sprintf("%+.1f (95%%: %s)", e.Value, interval)
}

type estimateJSON struct {
	Value *float64 `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

// MarshalJSON writes {"value", "low", "high"}, with null for what is not finite.
func (e Estimate) MarshalJSON() ([]byte, error) {
	orNull := func(x float64) *float64 {
		if !finite(x) {
			return nil
		}
		return &x
	}
	return json.Marshal(estimateJSON{orNull(e.Value), orNull(e.Low), orNull(e.High)})
}

// UnmarshalJSON reads what MarshalJSON writes. A null value becomes NaN, and a null
// end becomes an open one.
func (e *Estimate) UnmarshalJSON(data []byte) error {
	var parts estimateJSON
	if err := json.Unmarshal(data, &parts); err != nil {
		return err
	}
	or := func(x *float64, null float64) float64 {
		if x == nil {
			return null
		}
		return *x
	}
	*e = Estimate{or(parts.Value, math.NaN()), or(parts.Low, math.Inf(-1)), or(parts.High, math.Inf(1))}
	return nil
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
