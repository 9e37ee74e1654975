package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/analysis/stats"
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
	if text = group(whole); found {
		text += "." + fraction
	}
	return sign + text + u.suffix
}

// interval writes an estimate's interval, either end of which may be open.
func (u unit) interval(e stats.Estimate) string {
	switch low, high := u.number(e.Low), u.number(e.High); {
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
	return fmt.Sprintf("%s (%s)", u.number(e.Value), u.interval(e))
}

// group puts commas between thousands.
func group(digits string) string {
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func count(n int) string { return group(strconv.Itoa(n)) }

// plural writes a count with its noun.
func plural(n int, noun string) string {
	switch {
	case n == 1:
	case noun == "ply":
		noun = "plies"
	default:
		noun += "s"
	}
	return count(n) + " " + noun
}

// words turns a name such as "max_plies" into text.
func words(name string) string {
	if name == "max_plies" {
		return "the ply limit"
	}
	return strings.ReplaceAll(name, "_", " ")
}

// andList joins items as a sentence would.
func andList(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// engineScore writes a score of the engine, which may be missing or a mate.
func engineScore(score *int) string {
	switch {
	case score == nil:
		return unknown
	case engine.IsMate(*score) && *score > 0:
		return fmt.Sprintf("wins in %d", engine.Mate-*score)
	case engine.IsMate(*score):
		return fmt.Sprintf("loses in %d", engine.Mate+*score)
	}
	return elo.number(float64(*score))
}
