package analysis

import (
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// estimator gives each figure its interval. For games from a theory the unit is the
// line, and each figure has an effective sample size of its own, since lines differ
// more in some figures than in others. Otherwise only copies reduce the sample.
type estimator struct {
	*tally
	games []dataset.Game
	facts []gameFacts
	// withoutCopies is how many independent games these are worth if lines do not matter.
	withoutCopies float64
}

func (e estimator) byLine() bool { return e.samples != nil }

// sample groups one observation of each game by line.
func (e estimator) sample(observe func(*dataset.Game) int) *stats.Lines {
	s := new(stats.Lines)
	for i := range e.games {
		s.Add(e.facts[i].line, observe(&e.games[i]), 1)
	}
	return s
}

// effective returns the effective sample size for the mean of an observation.
func (e estimator) effective(observe func(*dataset.Game) int) float64 {
	if !e.byLine() {
		return e.withoutCopies
	}
	return e.sample(observe).Effective()
}

// rateOf estimates how often a game has some property.
func (e estimator) rateOf(has func(*dataset.Game) bool) stats.Estimate {
	hits := 0
	for i := range e.games {
		hits += oneIf(has(&e.games[i]))
	}
	return stats.Rate(hits, len(e.games), e.effective(func(g *dataset.Game) int { return oneIf(has(g)) }))
}

// efficiency is a ratio's effective sample size as a share of its observations.
func (e estimator) efficiency(ratio int) float64 {
	if !e.byLine() {
		return e.withoutCopies / float64(len(e.games))
	}
	return e.samples[ratio].Efficiency()
}

func (e estimator) mean(ratio int) stats.Estimate  { return e.ratios[ratio].Mean(e.efficiency(ratio)) }
func (e estimator) share(ratio int) stats.Estimate { return e.ratios[ratio].Share(e.efficiency(ratio)) }
func (e estimator) rate(ratio int) stats.Estimate  { return e.ratios[ratio].Rate(e.efficiency(ratio)) }

// medianLength takes its sample size from how the lines differ in their share of long games.
func (e estimator) medianLength(counts []int) stats.Estimate {
	median := stats.Median(counts, 1).Value
	effective := e.effective(func(g *dataset.Game) int { return oneIf(float64(len(g.Moves)) > median) })
	return stats.Median(counts, effective/float64(len(e.games)))
}

// pairedSamples are the figures that a study compares, by line. Where two cells
// played the same lines, their difference is known better than either figure.
type pairedSamples struct{ score, draws, length *stats.Lines }

func (e estimator) pairedSamples() *pairedSamples {
	draws := e.sample(func(g *dataset.Game) int { return oneIf(isDraw(g)) })
	return &pairedSamples{e.sample(halfPoints), draws, new(e.samples[length])}
}

func halfPoints(g *dataset.Game) int { return 1 + g.Result.Outcome(rules.Sente) }

func isDraw(g *dataset.Game) bool { return g.Result == rules.Draw && g.Termination != rules.MaxPlies }
