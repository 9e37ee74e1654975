package stats

import (
	"maps"
	"math"
	"slices"
)

// Lines is a Ratio whose games share opening lines, as games from a theory do.
//
// The games of one line share its quirks, so the line is the unit of evidence. Lines
// turns the figure's cluster-robust variance into a number of independent games (Korn
// and Graubard's method), which any interval can take in place of the real number.
// The zero value is empty.
type Lines struct {
	lines map[uint64]sums
	total Ratio
}

type sums struct{ n, x, y float64 }

// Add records one game, or one pair of a match. For a mean or a rate y is 1. The
// scale of x does not matter, so a score may be given in half points.
func (s *Lines) Add(line uint64, x, y int) {
	s.addToLine(line, sums{1, float64(x), float64(y)})
	s.total.Add(float64(x), float64(y))
}

// Merge adds the observations of o.
func (s *Lines) Merge(o *Lines) {
	for key, line := range o.lines {
		s.addToLine(key, line)
	}
	s.total.Merge(o.total)
}

func (s *Lines) addToLine(key uint64, o sums) {
	if s.lines == nil {
		s.lines = map[uint64]sums{}
	}
	line := s.lines[key]
	s.lines[key] = sums{line.n + o.n, line.x + o.x, line.y + o.y}
}

// Efficiency returns Effective as a share of the observations, or 1 if there are none.
func (s *Lines) Efficiency() float64 {
	if s.total.n == 0 {
		return 1
	}
	return s.Effective() / s.total.n
}

// Len returns the number of different lines.
func (s *Lines) Len() int { return len(s.lines) }

// EffectiveLines returns how many equally played lines these are worth, by Kish's
// formula. It is also what the games would be worth if the line decided each.
func (s *Lines) EffectiveLines() float64 {
	squares := 0.0
	for _, line := range s.lines {
		squares += line.n * line.n
	}
	return s.total.n * s.total.n / max(1, squares)
}

// Effective returns how many independent observations would give the figure as
// narrow a 95% interval. That is at most their number, and at least
// EffectiveLines. It equals EffectiveLines where the data cannot show how far lines
// differ: with fewer than two effective lines, or when all observations are equal.
func (s *Lines) Effective() float64 {
	least, independent := s.EffectiveLines(), s.total.variance()
	if least < 2 || independent == 0 {
		return least
	}
	variance := clusteredVariance(s.residuals(slices.Sorted(maps.Keys(s.lines))), independent, least)
	return max(least, s.total.n*independent/variance)
}

// PairedWidth returns the width of the interval of a's figure minus b's, as a
// share of the width that takes them as independent. It is below 1 where both
// played the same lines, since a line's quirks then cancel. Given their lines, the
// games of a and b must be independent.
func PairedWidth(a, b *Lines) float64 {
	lines := min(a.EffectiveLines(), b.EffectiveLines())
	varianceA, varianceB := a.total.variance(), b.total.variance()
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
	unpaired := varianceA*a.total.n/a.Effective() + varianceB*b.total.n/b.Effective()
	return math.Sqrt(min(1, clusteredVariance(differences, varianceA+varianceB, lines)/unpaired))
}

// residuals returns each line's term of the cluster-robust variance. A large line
// pulls the figure towards itself, so its residual is scaled up by its leverage
// (Bell and McCaffrey's CR2).
func (s *Lines) residuals(keys []uint64) []float64 {
	y := s.total.y
	ratio, residuals := s.total.x/y, make([]float64, len(keys))
	for i, key := range keys {
		if line := s.lines[key]; line.y < s.total.y {
			residuals[i] = (line.x - ratio*line.y) / y / math.Sqrt(1-line.y/y)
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
	widen := student(freedom) / z
	return max(squares, independent) * widen * widen
}
