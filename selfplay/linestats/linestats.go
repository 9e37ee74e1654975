// Package linestats gives the effective sample size of games that share opening
// lines, as games from a theory do.
//
// The games of one line share its quirks, so the line is the unit of evidence. A
// [Sample] turns the cluster-robust variance of a figure into a number of
// independent games (Korn and Graubard's method). Any interval for independent
// games then takes that number in place of the real one.
package linestats

import (
	"hash/fnv"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Key identifies a game's line: its start and its opening plies.
func Key(g *dataset.Game) uint64 {
	text := []byte(g.Start + "\n")
	for _, m := range g.Moves[:min(g.OpeningPlies, len(g.Moves))] {
		text = append(text, m.String()...)
	}
	h := fnv.New64a()
	_, _ = h.Write(text) // a hash takes every write
	return h.Sum64()
}

// Sample holds the observations of one figure, Σx/Σy, by line. For a mean or a
// rate every y is 1. The sums are integers, so the order of the observations
// changes nothing. The zero value is empty.
type Sample struct {
	lines      map[uint64]sums
	total      sums
	xx, xy, yy int64
}

type sums struct{ n, x, y int64 }

func (s sums) plus(o sums) sums { return sums{s.n + o.n, s.x + o.x, s.y + o.y} }

// Add records one game, or one pair of a match. The scale of x does not matter,
// so a score may be given in half points.
func (s *Sample) Add(line uint64, x, y int) {
	if s.lines == nil {
		s.lines = map[uint64]sums{}
	}
	a, b := int64(x), int64(y)
	s.lines[line], s.total = s.lines[line].plus(sums{1, a, b}), s.total.plus(sums{1, a, b})
	s.xx, s.xy, s.yy = s.xx+a*a, s.xy+a*b, s.yy+b*b
}

// Merge adds the observations of o.
func (s *Sample) Merge(o *Sample) {
	if s.lines == nil {
		s.lines = map[uint64]sums{}
	}
	for key, line := range o.lines {
		s.lines[key] = s.lines[key].plus(line)
	}
	s.total, s.xx, s.xy, s.yy = s.total.plus(o.total), s.xx+o.xx, s.xy+o.xy, s.yy+o.yy
}

// Efficiency returns Effective as a share of the observations, or 1 if there are none.
func (s *Sample) Efficiency() float64 {
	if s.total.n == 0 {
		return 1
	}
	return s.Effective() / float64(s.total.n)
}

// Lines returns the number of different lines.
func (s *Sample) Lines() int { return len(s.lines) }

// EffectiveLines returns how many equally played lines these are worth, by Kish's
// formula. It is also what the games would be worth if the line decided each.
func (s *Sample) EffectiveLines() float64 {
	var squares int64
	for _, line := range s.lines {
		squares += line.n * line.n
	}
	return float64(s.total.n*s.total.n) / float64(max(1, squares))
}

// Effective returns how many independent observations would give the figure as
// narrow a 95% interval. That is at most their number, and at least
// EffectiveLines. It is the least where the data cannot show how far lines differ:
// with fewer than two effective lines, or when all observations are equal.
func (s *Sample) Effective() float64 {
	least, independent := s.EffectiveLines(), s.independentVariance()
	if least < 2 || independent == 0 {
		return least
	}
	variance := clusteredVariance(s.residuals(slices.Sorted(maps.Keys(s.lines))), independent, least)
	return max(least, float64(s.total.n)*independent/variance)
}

// PairedWidth returns the width of the interval of a's figure minus b's, as a
// share of the width that takes them as independent. It is below 1 where both
// played the same lines, since a line's quirks then cancel. Given their lines, the
// games of a and b must be independent.
func PairedWidth(a, b *Sample) float64 {
	lines := min(a.EffectiveLines(), b.EffectiveLines())
	varianceA, varianceB := a.independentVariance(), b.independentVariance()
	if lines < 2 || varianceA == 0 || varianceB == 0 {
		return 1
	}
	both := maps.Clone(a.lines)
	maps.Copy(both, b.lines)
	if len(both) == len(a.lines)+len(b.lines) {
		return 1
	}
	keys := slices.Sorted(maps.Keys(both))
	differences := a.residuals(keys)
	for i, r := range b.residuals(keys) {
		differences[i] -= r
	}
	unpaired := varianceA*float64(a.total.n)/a.Effective() + varianceB*float64(b.total.n)/b.Effective()
	return math.Sqrt(min(1, clusteredVariance(differences, varianceA+varianceB, lines)/unpaired))
}

// independentVariance is the figure's variance if lines did not matter.
func (s *Sample) independentVariance() float64 {
	if s.total.y == 0 {
		return 0
	}
	y := float64(s.total.y)
	ratio := float64(s.total.x) / y
	squares := float64(s.xx) - 2*ratio*float64(s.xy) + ratio*ratio*float64(s.yy)
	if squares <= 1e-12*float64(s.xx) {
		return 0
	}
	return squares / (y * y)
}

// residuals returns each line's term of the cluster-robust variance. A large line
// pulls the figure towards itself, so its residual is scaled up by its leverage
// (Bell and McCaffrey's CR2).
func (s *Sample) residuals(keys []uint64) []float64 {
	y := float64(s.total.y)
	ratio, residuals := float64(s.total.x)/y, make([]float64, len(keys))
	for i, key := range keys {
		if line := s.lines[key]; line.y < s.total.y {
			residuals[i] = (float64(line.x) - ratio*float64(line.y)) / y / math.Sqrt(1-float64(line.y)/y)
		}
	}
	return residuals
}

// clusteredVariance sums the squared residuals, to no less than the variance of
// independent games. It then widens the sum so that a normal interval becomes
// Student's. The degrees of freedom are those of the effective lines, or
// Satterthwaite's if a few lines hold most of the variance, as with a rare ending.
func clusteredVariance(residuals []float64, independent, lines float64) float64 {
	var squares, fourths float64
	for _, r := range residuals {
		squares, fourths = squares+r*r, fourths+r*r*r*r
	}
	freedom := lines - 1
	if spread := fourths - squares*squares/float64(len(residuals)); spread > 0 {
		freedom = min(freedom, 2*squares*squares/spread)
	}
	widen := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975) / distuv.UnitNormal.Quantile(0.975)
	return max(squares, independent) * widen * widen
}
