package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// unit says how to write a kind of number.
type unit struct {
	scale  float64
	digits int
	signed bool
	suffix string
}

var (
	whole      = unit{scale: 1}
	percent    = unit{scale: 100, digits: 1, suffix: "%"}
	points     = unit{scale: 100, digits: 1, signed: true}
	elo        = unit{scale: 1, signed: true}
	tenths     = unit{scale: 1, digits: 1}
	hundredths = unit{scale: 1, digits: 2}
	nats       = unit{scale: 1, digits: 3}
)

const unknown = "n/a"

func (u unit) number(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return unknown
	}
	text := strconv.FormatFloat(math.Abs(x*u.scale), 'f', u.digits, 64)
	sign := ""
	switch {
	case strings.Trim(text, "0.") == "":
	case x < 0:
		sign = "−"
	case u.signed:
		sign = "+"
	}
	integer, _, _ := strings.Cut(text, ".")
	return sign + prose.Group(integer) + text[len(integer):] + u.suffix
}

// value is number with the digits that a rare share needs.
func (u unit) value(x float64) string { return u.withDigitsFor(x).number(x) }

// interval writes an estimate's interval, either end of which may be open.
func (u unit) interval(e stats.Estimate) string {
	u = u.withDigitsFor(e.Value)
	switch low, high := u.value(e.Low), u.value(e.High); {
	case low == unknown && high == unknown:
		return "too few games"
	case high == unknown:
		return "at least " + low
	case low == unknown:
		return "at most " + high
	default:
		return low + " to " + high
	}
}

// estimate writes a value with its interval, or the interval alone if the value
// is unbounded.
func (u unit) estimate(e stats.Estimate) string {
	if !e.Known() {
		return u.interval(e)
	}
	return fmt.Sprintf("%s (%s)", u.value(e.Value), u.interval(e))
}

// withDigitsFor returns u with as many more digits as keep a rare share from reading as 0%, or
// a nearly certain one as 100%.
func (u unit) withDigitsFor(x float64) unit {
	for rare := min(x, 1-x); u.suffix == "%" && u.digits < 6 && rare > 0 && rare*u.scale < 0.5*math.Pow10(-u.digits); {
		u.digits++
	}
	return u
}

// figure is an estimate as text, for the template of that name.
type figure struct{ Value, Interval string }

func (u unit) figure(e stats.Estimate) figure { return figure{u.value(e.Value), u.interval(e)} }

// words turns a name such as "max_plies" into text.
func words(name string) string {
	if name == "max_plies" {
		return "the ply limit"
	}
	return strings.ReplaceAll(name, "_", " ")
}

// engineScore writes a score of the engine, which may be a mate, or the verdict on a
// cycle of checks that one side will lose by repeating.
func engineScore(score int) string {
	switch {
	case engine.IsMate(score) && score > 0:
		return fmt.Sprintf("wins in %d", engine.Mate-score)
	case engine.IsMate(score):
		return fmt.Sprintf("loses in %d", engine.Mate+score)
	case score >= eval.MaxScore:
		return "wins a cycle"
	case score <= -eval.MaxScore:
		return "loses a cycle"
	}
	return elo.number(float64(score))
}

// alignColumns lines up the tab-separated cells of a table for a terminal.
func alignColumns(table string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, table)
	_ = w.Flush() // a strings.Builder takes every write
	return text.String()
}

// terminalText joins lines for a terminal: with ASCII minus signs and quotes, and without the
// control characters that a name from a file might hold.
func terminalText(lines []string) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(strings.Map(func(r rune) rune {
			switch {
			case r == '−':
				return '-'
			case r == '“' || r == '”':
				return '"'
			case unicode.IsControl(r):
				return '?'
			}
			return r
		}, line) + "\n")
	}
	return out.String()
}
