package stats

import (
	"math"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// StopLLR is how far from zero the log-likelihood ratio must be for a verdict.
// It makes each kind of wrong verdict 5% likely.
const StopLLR = 2.94

const (
	// maxNElo bounds a hypothesis. A little beyond it, the first iteration of
	// constrainedMLE has no solution.
	maxNElo = 200
	// pseudoCount replaces a count of zero, to keep the likelihood finite.
	pseudoCount = 0.001
)

// Verdict is the state of a test.
type Verdict string

// The states of a test. Accepted favours NElo1, and Rejected favours NElo0.
const (
	Accepted     Verdict = "accepted"
	Rejected     Verdict = "rejected"
	Inconclusive Verdict = "inconclusive"
)

// VerdictOf returns the state of a test with the given log-likelihood ratio.
func VerdictOf(llr float64) Verdict {
	switch {
	case llr >= StopLLR:
		return Accepted
	case llr <= -StopLLR:
		return Rejected
	}
	return Inconclusive
}

// SPRT is a generalised sequential probability ratio test between two values
// of A's advantage, in normalised Elo.
type SPRT struct {
	NElo0 float64 `json:"nelo0"`
	NElo1 float64 `json:"nelo1"`
}

// ParseSPRT reads "NELO0,NELO1". Empty text means no test, and gives nil.
func ParseSPRT(text string) (*SPRT, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	first, second, _ := strings.Cut(strings.Trim(text, "[] "), ",")
	nelo0, err0 := strconv.ParseFloat(strings.TrimSpace(first), 64)
	nelo1, err1 := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if err0 != nil || err1 != nil {
		return nil, input.Errorf("sprt: %s is not two numbers with a comma between them, such as 0,10", input.Quote(text))
	}
	test := &SPRT{nelo0, nelo1}
	if err := test.Validate(); err != nil {
		return nil, err
	}
	return test, nil
}

// String returns the text that ParseSPRT reads.
func (t SPRT) String() string {
	return strconv.FormatFloat(t.NElo0, 'g', -1, 64) + "," + strconv.FormatFloat(t.NElo1, 'g', -1, 64)
}

// Validate reports hypotheses that are out of order, or beyond ±200 nElo.
func (t SPRT) Validate() error {
	if !(math.Abs(t.NElo0) <= maxNElo && math.Abs(t.NElo1) <= maxNElo) {
		return input.Errorf("sprt: the bounds %v must be between %d and %d nElo", t, -maxNElo, maxNElo)
	}
	if t.NElo0 >= t.NElo1 {
		return input.Errorf("sprt: the first of the bounds %v must be below the second, as in 0,10", t)
	}
	return nil
}

// LLR returns the log-likelihood ratio of NElo1 to NElo0. The test must be valid.
func (t SPRT) LLR(pairs Counts) float64 {
	if pairs.Total() == 0 {
		return 0
	}
	observed, n := regularize(pairs)
	q0, q1 := constrainedMLE(observed, t.NElo0), constrainedMLE(observed, t.NElo1)
	sum := 0.0
	for i, p := range observed {
		sum += p * math.Log(q1[i]/q0[i])
	}
	return n * sum
}

// regularize returns the frequencies and total of a tally with no class left empty.
func regularize(pairs Counts) (observed distribution, n float64) {
	for i, count := range pairs {
		observed[i] = max(float64(count), pseudoCount)
		n += observed[i]
	}
	for i := range observed {
		observed[i] /= n
	}
	return observed, n
}

// constrainedMLE returns the maximum-likelihood distribution for the observed
// frequencies, among those with the given nElo. Each iteration linearises that
// constraint at the previous answer, and solves the linear problem with tilt.
func constrainedMLE(observed distribution, nelo float64) distribution {
	t := math.Sqrt2 * nelo / (2 * EloPerLogit)
	q := distribution{0.2, 0.2, 0.2, 0.2, 0.2}
	for range 200 {
		mean, variance := q.moments()
		sigma := math.Sqrt(variance)
		var tangent [5]float64
		for i := range tangent {
			deviation := (pairScore(i) - mean) / sigma
			tangent[i] = pairScore(i) - 0.5 - t*sigma*(1+deviation*deviation)/2
		}
		next, ok := tilt(observed, tangent)
		if !ok {
			break
		}
		change := 0.0
		for i := range q {
			change = max(change, math.Abs(next[i]/q[i]-1))
		}
		if q = next; change < 1e-9 {
			break
		}
	}
	return q
}

// tilt returns the distribution p/(1+x·b) under which b has mean zero. There is
// one unless every b has the same sign.
func tilt(p distribution, b [5]float64) (distribution, bool) {
	low, high := math.Inf(-1), math.Inf(1)
	for _, v := range b {
		if v > 0 {
			low = max(low, -1/v)
		} else if v < 0 {
			high = min(high, -1/v)
		}
	}
	if math.IsInf(low, 0) || math.IsInf(high, 0) {
		return p, false
	}
	// The mean falls from +∞ at low to −∞ at high. Newton's method finds its
	// zero, with bisection wherever a step would leave the bracket.
	var q distribution
	for x, round := 0.0, 0; round < 200; round++ {
		mean, slope := 0.0, 0.0
		for i := range q {
			scale := 1 / max(1+x*b[i], 1e-300)
			q[i] = p[i] * scale
			mean += q[i] * b[i]
			slope += q[i] * b[i] * b[i] * scale
		}
		if mean > 0 {
			low = x
		} else {
			high = x
		}
		next := x + mean/slope
		if !(low < next && next < high) {
			next = (low + high) / 2
		}
		if math.Abs(mean) < 1e-14 || next == x {
			break
		}
		x = next
	}
	return q, true
}
