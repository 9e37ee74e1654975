package report

import (
	"fmt"
	"html/template"
	"math"
	"regexp"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/selfplay/dataset"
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
	text := prose.Decimal(math.Abs(x*u.scale), u.digits)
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

// noInterval stands for an interval that is undefined, or would say nothing.
const noInterval = "no interval"

// vague reports whether an interval would say nothing. A lead in Elo is judged by the scores that it spans.
func (u unit) vague(e stats.Estimate) bool {
	if u == elo {
		e = e.Map(func(lead float64) float64 { return 1 / (1 + math.Exp(-lead/stats.EloPerLogit)) })
		e.Value = 0.5 // a lead that has only a bound is shown by that bound
	}
	return (u == percent || u == elo) && e.Vague()
}

// interval writes an estimate's interval, either end of which may be open.
func (u unit) interval(e stats.Estimate) string {
	if u.vague(e) {
		return noInterval
	}
	if u = u.withDigitsFor(e.Value); e.Value == 0 || e.Value == 1 {
		u = u.withDigitsFor(e.High - e.Low)
	}
	switch low, high := u.number(e.Low), u.number(e.High); {
	case low == unknown && high == unknown && math.IsNaN(e.Value):
		return "too few games"
	case low == unknown && high == unknown:
		return noInterval
	case high == unknown:
		return "at least " + low
	case low == unknown:
		return "at most " + high
	default:
		return low + " to " + high
	}
}

// estimate writes a value with its interval. It writes the interval alone if the value
// is unbounded, and the value alone if there is no interval.
func (u unit) estimate(e stats.Estimate) string {
	switch f := u.figure(e); {
	case f.Interval == noInterval:
		return f.Value
	case !e.Known():
		return f.Interval
	default:
		return fmt.Sprintf("%s (%s)", f.Value, f.Interval)
	}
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

// endingName is words for an ending of games under some conditions.
func endingName(c analysis.Conditions, termination string) string {
	if termination == "max_plies" && c.Kind == dataset.KindImport {
		return "no result"
	}
	return words(termination)
}

// withCode escapes a message for a page, and sets what it has between backticks as code.
func withCode(message string) template.HTML {
	return template.HTML(backticked.ReplaceAllString(template.HTMLEscapeString(message), "<code>$1</code>"))
}

var backticked = regexp.MustCompile("`([^`]+)`")

// engineScore writes a score of the engine, which may be a mate, or the verdict on a
// cycle of checks that one side will lose by repeating.
func engineScore(score int) string {
	switch {
	case score == engine.Mate:
		return "won"
	case score == -engine.Mate:
		return "lost"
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
