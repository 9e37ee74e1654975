package diagnose

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// minGames is the fewest games whose spread gives an interval.
const minGames = 30

// gameMean is a mean over positions, whose variance is taken between games: the
// positions of one game share its outcome.
type gameMean struct {
	sum, count float64 // of the current game
	// Sums over finished games, of each game's sum x and count n.
	games, x, n, xx, xn, nn float64
}

func (m *gameMean) add(value float64) {
	m.sum += value
	m.count++
}

func (m *gameMean) endGame() {
	if x, n := m.sum, m.count; n > 0 {
		m.merge(&gameMean{games: 1, x: x, n: n, xx: x * x, xn: x * n, nn: n * n})
		m.sum, m.count = 0, 0
	}
}

func (m *gameMean) merge(o *gameMean) {
	m.games, m.x, m.n = m.games+o.games, m.x+o.x, m.n+o.n
	m.xx, m.xn, m.nn = m.xx+o.xx, m.xn+o.xn, m.nn+o.nn
}

// mean gives Student's interval by the delta method, cut off at 0 and at most.
func (m *gameMean) mean(most float64) *Mean {
	if m.n == 0 {
		return nil
	}
	value := m.x / m.n
	residual := m.xx - 2*value*m.xn + value*value*m.nn
	if m.games < minGames || residual <= 1e-12*m.xx {
		return &Mean{Value: value}
	}
	t := distuv.StudentsT{Sigma: 1, Nu: m.games - 1}.Quantile(0.975)
	half := t * math.Sqrt(residual*m.games/(m.games-1)) / m.n
	return &Mean{value, new(max(value-half, 0)), new(min(value+half, most))}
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
		g.means[i].merge(&o.means[i])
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
