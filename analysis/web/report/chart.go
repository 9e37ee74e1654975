package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/stats"
)

// A chart's frame, in the units of its viewBox. It is small so that its text is
// legible at a phone's width.
const (
	frameLeft, frameRight = 50.0, 410.0
	frameTop, frameBottom = 10.0, 204.0
	// A series with more points than this is drawn as a bare line.
	maxMarks = 30
)

// axis maps values to coordinates.
type axis struct {
	low, high, from, to float64
	Ticks               []tick
}

type tick struct {
	At    float64
	Label string
}

// newAxis spans low to high with about five round ticks, at least minStep apart.
func newAxis(low, high, from, to, minStep float64, u unit) axis {
	if !(high > low) {
		low, high = low-max(minStep, 0.01), low+max(minStep, 0.01)
	}
	power := math.Pow(10, math.Floor(math.Log10((high-low)/6)))
	step := power * 10
	for _, factor := range []float64{5, 2, 1} {
		if power*factor >= (high-low)/6 {
			step = power * factor
		}
	}
	step = max(step, minStep)
	a := axis{low: math.Floor(low/step+1e-9) * step, high: math.Ceil(high/step-1e-9) * step, from: from, to: to}
	u.digits = max(0, int(math.Ceil(-math.Log10(step*u.scale)-1e-9)))
	for value := a.low; value < a.high+step/2; value += step {
		a.Ticks = append(a.Ticks, tick{a.at(value), u.number(value)})
	}
	return a
}

// at is a value's coordinate, held within the axis.
func (a axis) at(value float64) float64 {
	part := max(0, min(1, (value-a.low)/(a.high-a.low)))
	return math.Round(10*(a.from+part*(a.to-a.from))) / 10
}

// point is an estimate at some x. Without an interval, its ends are NaN.
type point struct {
	x float64
	y stats.Estimate
}

func pointAt(x int, y float64) point {
	return point{float64(x), stats.Estimate{Value: y, Low: math.NaN(), High: math.NaN()}}
}

type series struct {
	name   string
	points []point
}

// plot describes a chart of lines.
type plot struct {
	title, xLabel string
	unit          unit
	series        []series
	// names, if set, label the x values 0, 1, 2 and on, at which the series are
	// moved a little apart so that their intervals do not hide each other.
	names []string
	// level is a value to mark with a line, or nil.
	level *float64
}

// chart is a plot or a histogram laid out for the template.
type chart struct {
	Title, XLabel string
	X, Y          axis
	Level         *float64
	Lines         []line
	Bars          []bar
}

type line struct {
	Name, Path string
	Style      int // colour, dashes and marker
	Marks      []mark
}

type mark struct {
	X, Y, Low, High float64
	Label           string
}

type bar struct {
	X, Y, Width, Height float64
	Label               string
}

// draw lays the plot out. It is nil if there is nothing to show.
func (p plot) draw() *chart {
	x, y := newExtent(), newExtent()
	for _, s := range p.series {
		for _, pt := range s.points {
			x.include(pt.x)
			if pt.y.Known() {
				y.include(pt.y.Value, pt.y.Low, pt.y.High)
			}
		}
	}
	if y.low > y.high {
		return nil
	}
	c := &chart{Title: p.title, XLabel: p.xLabel, X: newAxis(x.low, x.high, frameLeft, frameRight, 1, whole)}
	if p.names != nil {
		c.X = namedAxis(p.names)
	}
	if p.level != nil {
		y.include(*p.level)
	}
	c.Y = newAxis(y.low, y.high, frameBottom, frameTop, 0, p.unit)
	if p.level != nil {
		c.Level = new(c.Y.at(*p.level))
	}
	for i := range p.series {
		c.Lines = append(c.Lines, p.trace(c, i))
	}
	return c
}

func (p plot) trace(c *chart, index int) line {
	s, shift := p.series[index], 0.0
	if p.names != nil {
		shift = 0.4 * (float64(index) - float64(len(p.series)-1)/2) / float64(len(p.series))
	}
	l, command := line{Name: s.name, Style: index % len(markers)}, "M"
	for _, pt := range s.points {
		if !pt.y.Known() {
			continue
		}
		m := mark{X: c.X.at(pt.x + shift), Y: c.Y.at(pt.y.Value), Label: s.name + ": " + p.unit.number(pt.y.Value)}
		m.Low, m.High = m.Y, m.Y
		if !math.IsNaN(pt.y.Low) && !math.IsNaN(pt.y.High) {
			m.Low, m.High, m.Label = c.Y.at(pt.y.Low), c.Y.at(pt.y.High), s.name+": "+p.unit.estimate(pt.y)
		}
		l.Path += fmt.Sprint(command, m.X, m.Y)
		command = "L"
		if len(s.points) <= maxMarks {
			l.Marks = append(l.Marks, m)
		}
	}
	return l
}

func namedAxis(names []string) axis {
	a := axis{low: -0.5, high: float64(len(names)) - 0.5, from: frameLeft, to: frameRight}
	for i := 0; i < len(names); i += 1 + len(names)/13 {
		a.Ticks = append(a.Ticks, tick{a.at(float64(i)), names[i]})
	}
	return a
}

// markers are shapes about the origin. They tell series apart without colour.
var markers = []string{
	"M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z", "M-3-3h6v6h-6z", "M0-4.5 4 3h-8z", "M0-4.5 4.5 0 0 4.5-4.5 0z",
	"M0 4.5 4-3h-8z", "M-4.5 0 3-4v8z", "M4.5 0-3-4v8z",
}

// extent is the range of the finite values included so far.
type extent struct{ low, high float64 }

func newExtent() extent { return extent{math.Inf(1), math.Inf(-1)} }

func (s *extent) include(values ...float64) {
	for _, v := range values {
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			s.low, s.high = min(s.low, v), max(s.high, v)
		}
	}
}

// histogram draws how many games had each length. Bins are an even number of
// plies wide, since the winner decides a length's parity.
func histogram(counts []int) *chart {
	width := 2 * (1 + len(counts)/100)
	bins, most := make([]int, (len(counts)+width-1)/width), 0
	for plies, n := range counts {
		bins[plies/width] += n
		most = max(most, bins[plies/width])
	}
	c := &chart{
		Title: "Games by length", XLabel: "plies",
		X: newAxis(0, float64(len(bins)*width), frameLeft, frameRight, 1, whole),
		Y: newAxis(0, float64(most), frameBottom, frameTop, 1, whole),
	}
	for i, n := range bins {
		left, right, top := c.X.at(float64(i*width)), c.X.at(float64((i+1)*width)), c.Y.at(float64(n))
		if n > 0 {
			label := strconv.Itoa(i*width) + " to " + prose.Plural((i+1)*width-1, "ply") + ": " + prose.Plural(n, "game")
			c.Bars = append(c.Bars, bar{left, min(top, frameBottom-1), right - left, max(1, frameBottom-top), label})
		}
	}
	return c
}

// errorBar is an estimate drawn across a table's cell, in percent of its width.
type errorBar struct{ Value, Low, High, Level float64 }

// barScale is the scale that the error bars of one table share.
type barScale struct {
	axis
	level float64
}

// newBarScale covers the level and each row's estimate.
func newBarScale[Row any](level float64, rows []Row, estimate func(Row) stats.Estimate) barScale {
	s := extent{level - 1e-6, level + 1e-6}
	for _, row := range rows {
		e := estimate(row)
		s.include(e.Value, e.Low, e.High)
	}
	return barScale{axis{low: s.low, high: s.high, from: 4, to: 96}, level}
}

// Bar is nil for an estimate that is unknown or unbounded.
func (s barScale) Bar(e stats.Estimate) *errorBar {
	if !e.Known() || !e.Bounded() {
		return nil
	}
	return &errorBar{s.at(e.Value), s.at(e.Low), s.at(e.High), s.at(s.level)}
}
