package diagnose

import (
	"math"

	"github.com/onekingshogi/oneking/internal/stats"
)

// minGames is the fewest games whose spread gives an interval.
const minGames = 30

// gameMean is a mean over positions, whose variance is taken between games: the
// positions of one game share its outcome.
type gameMean struct {
	sum, count float64 // of the current game
	finished   stats.Ratio
}

func (m *gameMean) add(value float64) {
	m.sum += value
	m.count++
}

func (m *gameMean) endGame() {
	if m.count > 0 {
		m.finished.Add(m.sum, m.count)
		m.sum, m.count = 0, 0
	}
}

// mean returns the mean of values from 0 to most, or nil if there are none. It has no
// interval if the games are too few, or if they all agree.
func (m *gameMean) mean(most float64) *stats.Estimate {
	e := m.finished.Mean(1)
	if !e.Known() {
		return nil
	}
	if m.finished.Games() < minGames || e.Margin() <= 0 {
		e.Low, e.High = math.NaN(), math.NaN()
	}
	e.High = min(e.High, most)
	return &e
}

// The measures of a Group, as indices.
const (
	predicted = iota
	observed
	searched
	outcomeLoss
	searchLoss
	scoreLoss
	numMeasures
)

// measures are one position's, with NaN for those that it lacks.
type measures [numMeasures]float64

// groupSums are the sums behind a Group.
type groupSums struct {
	positions int
	means     [numMeasures]gameMean
	inGame    bool // it has a position of the current game
}

func (g *groupSums) add(values *measures) {
	g.positions++
	for i, value := range values {
		if !math.IsNaN(value) {
			g.means[i].add(value)
		}
	}
}

func (g *groupSums) endGame() {
	for i := range g.means {
		g.means[i].endGame()
	}
	g.inGame = false
}

func (g *groupSums) merge(o *groupSums) {
	g.positions += o.positions
	for i := range g.means {
		g.means[i].finished.Merge(o.means[i].finished)
	}
}

func (g *groupSums) group(name string) Group {
	m, unbounded := &g.means, math.Inf(1)
	return Group{
		Name: name, Positions: g.positions,
		Predicted: m[predicted].mean(1), Observed: m[observed].mean(1), Searched: m[searched].mean(1),
		OutcomeLoss: m[outcomeLoss].mean(unbounded), SearchLoss: m[searchLoss].mean(unbounded), ScoreLoss: m[scoreLoss].mean(unbounded),
	}
}
