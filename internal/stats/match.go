package stats

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/onekingshogi/oneking/internal/input"
)

const (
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

// Match is what a tally of pairs says about A's strength against B. Where a figure is
// nil or infinite, as after a clean sweep, Notes says why.
type Match struct {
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

// Summarize computes the statistics of a tally, with the state of the test if that is
// not nil. Each pair is worth a share, the efficiency, of an independent one. A tally
// of no pairs is bad input.
func Summarize(pairs Counts, test *SPRT, efficiency float64) (Match, error) {
	for _, n := range pairs {
		if n < 0 || n > maxCount {
			return Match{}, input.Errorf("%d is not a count of pairs: give 0 to %.0e", n, maxCount)
		}
	}
	if pairs.Total() == 0 {
		return Match{}, input.Errorf("there are no games to rate: all five counts of pairs are 0")
	}
	s := Match{Pairs: pairs}
	s.estimate(efficiency)
	if test != nil {
		if err := test.Validate(); err != nil {
			return Match{}, err
		}
		llr := efficiency * test.LLR(pairs)
		s.SPRT, s.LLR, s.Verdict = test, &llr, VerdictOf(llr)
	}
	return s, nil
}

func (s *Match) estimate(efficiency float64) {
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
	s.Elo = Estimate{mean, mean - z*stdErr, mean + z*stdErr}.Map(Elo)
	s.NElo = new(2 * EloPerLogit * (mean - 0.5) / math.Sqrt(2*variance))
	s.LOS = new(distuv.UnitNormal.CDF((mean - 0.5) / stdErr))
	if !s.Elo.Bounded() {
		s.Notes = append(s.Notes, "The interval reaches a score of 0% or 100%, where Elo is infinite, so that end is open.")
	}
	if n < fewPairs {
		s.Notes = append(s.Notes, fmt.Sprintf("With fewer than %d independent pairs the interval and LOS are rough.", fewPairs))
	}
}

// estimateZeroVariance handles n pairs that all scored the same, where the normal
// interval would have no width. It takes the exact binomial bound on a result seen 0
// times in n, and assumes the worst: that all such pairs score 0, or all score 2.
func (s *Match) estimateZeroVariance(n float64) {
	unseen := -math.Expm1(math.Log(0.025) / n)
	s.Elo = Estimate{s.Score, s.Score - unseen*s.Score, s.Score + unseen*(1-s.Score)}.Map(Elo)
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
