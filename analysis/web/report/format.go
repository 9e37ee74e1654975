package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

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

// units are by the names that templates use.
var units = map[string]unit{
	"percent": percent, "points": points, "elo": elo, "whole": {scale: 1}, "tenths": tenths,
	"hundredths": hundredths, "change": {scale: 1, digits: 1, signed: true},
}

var (
	percent    = unit{scale: 100, digits: 1, suffix: "%"}
	points     = unit{scale: 100, digits: 1, signed: true}
	elo        = unit{scale: 1, signed: true}
	tenths     = unit{scale: 1, digits: 1}
	hundredths = unit{scale: 1, digits: 2}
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
	whole, fraction, found := strings.Cut(text, ".")
	if text = prose.Group(whole); found {
		text += "." + fraction
	}
	return sign + text + u.suffix
}

// interval writes an estimate's interval, either end of which may be open.
func (u unit) interval(e stats.Estimate) string {
	u = u.withDigitsFor(e.Value)
	switch low, high := u.withDigitsFor(e.Low).number(e.Low), u.withDigitsFor(e.High).number(e.High); {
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
	return fmt.Sprintf("%s (%s)", u.withDigitsFor(e.Value).number(e.Value), u.interval(e))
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

func figureOf(unit string, e stats.Estimate) figure {
	return figure{units[unit].withDigitsFor(e.Value).number(e.Value), units[unit].interval(e)}
}

// percentText writes a share.
func percentText(x float64) string { return percent.withDigitsFor(x).number(x) }

var (
	count   = prose.Count
	plural  = prose.Plural
	andList = prose.List
)

// words turns a name such as "max_plies" into text.
func words(name string) string {
	if name == "max_plies" {
		return "the ply limit"
	}
	return strings.ReplaceAll(name, "_", " ")
}

// capital makes the first letter a capital.
func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// engineScore writes a score of the engine, which may be missing, a mate, or the verdict
// on a cycle of checks that one side will lose by repeating.
func engineScore(score *int) string {
	switch {
	case score == nil:
		return unknown
	case engine.IsMate(*score) && *score > 0:
		return fmt.Sprintf("wins in %d", engine.Mate-*score)
	case engine.IsMate(*score):
		return fmt.Sprintf("loses in %d", engine.Mate+*score)
	case *score >= eval.MaxScore:
		return "wins a cycle"
	case *score <= -eval.MaxScore:
		return "loses a cycle"
	}
	return elo.number(float64(*score))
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
			case r < ' ' || r >= 0x7f && r < 0xa0:
				return '?'
			}
			return r
		}, line) + "\n")
	}
	return out.String()
}
