package rules

import (
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// Rules is a set of departures from the standard reading of the game.
type Rules uint8

// Standard has no departure.
const Standard Rules = 0

// The departures, which combine with |.
const (
	// MutualDraw makes mutual perpetual check a draw, and not a loss for the
	// player who completes it.
	MutualDraw Rules = 1 << iota
	// Ko forbids moving the King straight back after a King move that took nothing.
	Ko
	// KingOnly lets only a King move answer a check.
	KingOnly
	// NoHand takes what the King captures out of the game.
	NoHand
)

var departureNames = []string{"mutual-draw", "ko", "king-only", "no-hand"}

// ParseRules reads "standard" or a comma-separated set of departures, in any
// order and letter case, with "_" for "-" if liked.
func ParseRules(text string) (Rules, error) {
	const choices = "use standard, or any of mutual-draw, ko, king-only and no-hand joined by commas"
	var r Rules
	standard := false
	for word := range strings.SplitSeq(input.Normalize(text), ",") {
		word = strings.TrimSpace(word)
		name := strings.ReplaceAll(strings.ToLower(word), "_", "-")
		if i := slices.Index(departureNames, name); i >= 0 {
			r |= 1 << i
		} else if name == "standard" {
			standard = true
		} else if near := input.Nearest(name, append([]string{"standard"}, departureNames...)); near != "" && name != "" {
			return 0, input.Errorf("unknown rule %s (did you mean %s?): %s", input.Quote(word), near, choices)
		} else {
			return 0, input.Errorf("unknown rule %s: %s", input.Quote(word), choices)
		}
	}
	if standard && r != Standard {
		return 0, input.Errorf("rules %s: standard means no departure, so write %s alone", input.Quote(text), r)
	}
	return r, nil
}

// Has reports whether r includes a departure.
func (r Rules) Has(departure Rules) bool { return r&departure != 0 }

// String returns "standard", or the departures in their fixed order.
func (r Rules) String() string {
	var names []string
	for i, name := range departureNames {
		if r.Has(1 << i) {
			names = append(names, name)
		}
	}
	if names == nil {
		return "standard"
	}
	return strings.Join(names, ",")
}

// MarshalText writes what String returns.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what ParseRules takes.
func (r *Rules) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRules(string(text))
	return err
}
