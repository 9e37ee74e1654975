// Package logistic defines the loss that every fit minimises, and fits the scale
// that turns a search score into a winning chance.
package logistic

import "math"

// Sigmoid turns log-odds into a probability.
func Sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Loss returns the cross-entropy, in nats, of predicting the log-odds x where
// the expected result is target, and its derivative by x.
func Loss(x, target float64) (loss, derivative float64) {
	e := math.Exp(-math.Abs(x))
	p := 1 / (1 + e)
	if x < 0 {
		p = 1 - p
	}
	return math.Log(1+e) + max(x, 0) - x*target, p - target
}

// Point is the losses at one step of a fit.
type Point struct {
	Step       int
	Training   float64
	Validation float64 // zero if nothing was held out
}

// MinScale and MaxScale bound a fitted scale. Scores that predict nothing would give an
// infinite one, and scores that predict every outcome a scale of zero.
const (
	MinScale = 20
	MaxScale = 30000
)

const (
	binWidth = 16
	maxBin   = 2048
)

// Histogram counts outcomes by score. It holds integers, so the order of counting
// does not matter.
type Histogram struct {
	positions, halfPoints [2*maxBin + 1]int64
}

// Add counts a position's score and its outcome: 1, 0 or −1.
func (t *Histogram) Add(score, outcome int) {
	bin := min(max(int(math.Round(float64(score)/binWidth)), -maxBin), maxBin) + maxBin
	t.positions[bin]++
	t.halfPoints[bin] += int64(outcome + 1)
}

// Merge adds the counts of other.
func (t *Histogram) Merge(other *Histogram) {
	for i := range t.positions {
		t.positions[i] += other.positions[i]
		t.halfPoints[i] += other.halfPoints[i]
	}
}

// Scale returns the K in [low, high] for which Sigmoid(score/K) predicts the
// outcomes best. It reports false if no score but zero was counted.
func (t *Histogram) Scale(low, high float64) (float64, bool) {
	var informative int64
	for _, n := range t.positions {
		informative += n
	}
	if informative == t.positions[maxBin] {
		return 0, false
	}
	// The loss is convex in 1/K, so the sign of its derivative brackets the minimum.
	for range 40 {
		k, derivative := math.Sqrt(low*high), 0.0
		for i, n := range t.positions {
			score := float64((i - maxBin) * binWidth)
			derivative += score * (float64(n)*Sigmoid(score/k) - float64(t.halfPoints[i])/2)
		}
		if derivative > 0 {
			low = k
		} else {
			high = k
		}
	}
	return math.Round(low), true
}
