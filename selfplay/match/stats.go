package match

import (
	"fmt"
	"math"

	"github.com/onekingshogi/oneking/internal/input"
)

const (
	z95         = 1.959964
	eloPerLogit = 400 / math.Ln10
	// fewPairs is where the normal approximation stops being trustworthy.
	fewPairs = 30
	// maxCount keeps sums of counts exact in a float64.
	maxCount = 1e15
)

// Counts is the pentanomial result: how many pairs of games gave A 0, ½, 1, 1½ and 2 points.
type Counts [5]int64

// Total returns the number of pairs.
func (c Counts) Total() int64 { return c[0] + c[1] + c[2] + c[3] + c[4] }

// pairScore is A's share of the points in a pair of the given class.
func pairScore(class int) float64 { return float64(class) / 4 }

// distribution gives the probability of each of the five pair results.
type distribution [5]float64

func (d distribution) moments() (mean, variance float64) {
	for i, p := range d {
		mean += p * pairScore(i)
	}
	for i, p := range d {
		variance += p * (pairScore(i) - mean) * (pairScore(i) - mean)
	}
	return mean, variance
}

// Estimate is an Elo difference with its 95% interval. A nil part is infinite:
// after a clean sweep by A, only Low is known.
type Estimate struct {
	Value *float64 `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

// String formats the estimate, leaving out the parts that are infinite.
func (e Estimate) String() string {
	var interval string
	switch {
	case e.Low != nil && e.High != nil:
		interval = fmt.Sprintf("%+.1f to %+.1f", *e.Low, *e.High)
	case e.Low != nil:
		interval = fmt.Sprintf("at least %+.1f", *e.Low)
	case e.High != nil:
		interval = fmt.Sprintf("at most %+.1f", *e.High)
	default:
		interval = "no bound"
	}
	if e.Value == nil {
		return interval + " (95%)"
	}
	return fmt.Sprintf("%+.1f (95%%: %s)", *e.Value, interval)
}

// Stats is what a tally of pairs says about A's strength against B. It never
// holds NaN or infinity: an undefined figure is nil, and Notes says why.
type Stats struct {
	Pairs Counts `json:"pairs"`
	// Score is A's share of the points.
	Score float64  `json:"score"`
	Elo   Estimate `json:"elo"`
	// NElo is normalised Elo: the advantage in units of the pairs' spread.
	NElo *float64 `json:"nelo"`
	// LOS is the likelihood of superiority, the chance that A is the stronger.
	LOS *float64 `json:"los"`

	// Lines and EffectivePairs are set only if pairs shared openings. The interval,
	// LOS and LLR are then those of so many independent pairs.
	Lines          int     `json:"lines,omitempty"`
	EffectivePairs float64 `json:"effective_pairs,omitempty"`

	// SPRT, LLR and Verdict are set only if there was a test.
	SPRT    *SPRT    `json:"sprt,omitempty"`
	LLR     *float64 `json:"llr,omitempty"`
	Verdict Verdict  `json:"verdict,omitempty"`

	// Notes are sentences on how to read the figures.
	Notes []string `json:"notes,omitempty"`
}

// Summarize computes the statistics of a tally, with the state of the test if
// that is not nil. A tally of no pairs is bad input.
func Summarize(pairs Counts, test *SPRT) (Stats, error) { return summarizeClustered(pairs, test, 1) }

// summarizeClustered takes each pair to be worth a share, the efficiency, of an independent one.
func summarizeClustered(pairs Counts, test *SPRT, efficiency float64) (Stats, error) {
	for _, n := range pairs {
		if n < 0 || n > maxCount {
			return Stats{}, input.Errorf("%d is not a count of pairs: give 0 to %.0e", n, maxCount)
		}
	}
	if pairs.Total() == 0 {
		return Stats{}, input.Errorf("there are no games to rate: all five counts of pairs are 0")
	}
	s := Stats{Pairs: pairs}
	s.estimate(efficiency)
	if test != nil {
		if err := test.Validate(); err != nil {
			return Stats{}, err
		}
		llr := efficiency * test.LLR(pairs)
		s.SPRT, s.LLR, s.Verdict = test, &llr, verdictOf(llr)
	}
	return s, nil
}

func (s *Stats) estimate(efficiency float64) {
	n := float64(s.Pairs.Total())
	var observed distribution
	for i, count := range s.Pairs {
		observed[i] = float64(count) / n
	}
	mean, variance := observed.moments()
	s.Score, n = mean, n*efficiency
	if variance == 0 {
		s.estimateZeroVariance(n)
		return
	}
	stdErr := math.Sqrt(variance / n)
	s.Elo = Estimate{elo(mean), elo(mean - z95*stdErr), elo(mean + z95*stdErr)}
	s.NElo = new(2 * eloPerLogit * (mean - 0.5) / math.Sqrt(2*variance))
	s.LOS = new(math.Erfc(-(mean-0.5)/stdErr/math.Sqrt2) / 2)
	if s.Elo.Low == nil || s.Elo.High == nil {
		s.Notes = append(s.Notes, "The interval reaches a score of 0% or 100%, where Elo is infinite, so that end is open.")
	}
	if n < fewPairs {
		s.Notes = append(s.Notes, fmt.Sprintf("With fewer than %d independent pairs the interval and LOS are rough.", fewPairs))
	}
}

// estimateZeroVariance handles n pairs that all scored the same, where the normal
// interval would have no width. It takes the exact binomial bound on a result seen 0
// times in n, and assumes the worst: that all such pairs score 0, or all score 2.
func (s *Stats) estimateZeroVariance(n float64) {
	unseen := -math.Expm1(math.Log(0.025) / n)
	s.Elo = Estimate{elo(s.Score), elo(s.Score - unseen*s.Score), elo(s.Score + unseen*(1-s.Score))}
	note := "Every pair scored the same, so the interval is a worst-case bound, and nElo and LOS are undefined."
	switch s.Score {
	case 0, 1:
		note = "One side won every game, so there is only a bound on Elo, and nElo and LOS are undefined."
	case 0.5:
		s.NElo, s.LOS = new(0.0), new(0.5)
		note = "Every pair was level, as when an engine plays itself, so the interval is a worst-case bound."
	}
	s.Notes = append(s.Notes, note)
}

// elo converts a score to an Elo difference. It returns nil if that is infinite.
func elo(score float64) *float64 {
	if score <= 0 || score >= 1 {
		return nil
	}
	return new(eloPerLogit * math.Log(score/(1-score)))
}
