package rules

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// Rules is a set of departures from the standard game. [Table] describes them.
type Rules uint32

// Standard has no departure.
const Standard Rules = 0

// A Rule is one departure from the standard game.
type Rule struct {
	// Set holds this rule alone.
	Set Rules
	// Name is what ParseRules takes, and Description says in a sentence what the rule does.
	Name, Description string
	// Reading is true for another reading of the inventor's rules, and false for a change to his game.
	Reading bool
	// Contradicts holds the rules that cannot go with this one.
	Contradicts Rules

	// forbids, if it is set, reports whether the rule forbids a move that is otherwise legal.
	// It may depend only on the board, the hands and the side to move, since hash tables
	// know no more. It must treat both players and both wings alike, since training does.
	// It takes a copy, because a pointer would move every caller's Position to the heap.
	forbids func(p Position, m Move) bool
}

// filter is a rule that forbids moves, with the reason that errors give.
type filter struct {
	Rule
	reason string
}

var (
	// filters holds the rules that have a forbids function. Filling it in init
	// lets those functions generate moves without an initialisation cycle.
	filters []filter
	// filtering is the set of those rules.
	filtering Rules
)

func init() {
	for i := range table {
		table[i].Set = 1 << i
	}
	for i, rule := range table {
		for j := range table {
			if table[j].Contradicts.Has(rule.Set) {
				table[i].Contradicts |= table[j].Set
			}
		}
		if rule.forbids != nil {
			filters, filtering = append(filters, filter{rule, "the rule " + rule.Name + " forbids it"}), filtering|rule.Set
		}
	}
}

// Table returns every rule, in the order in which output names them: the readings, then the changes.
func Table() []Rule { return slices.Clone(table) }

// List returns the rules in r, in the order of Table.
func (r Rules) List() []Rule {
	var list []Rule
	for _, rule := range table {
		if r.Has(rule.Set) {
			list = append(list, rule)
		}
	}
	return list
}

// Names returns the names of the rules in r, in the order of Table.
func (r Rules) Names() []string {
	var names []string
	for _, rule := range r.List() {
		names = append(names, rule.Name)
	}
	return names
}

// Sample returns the nth of an endless series of valid sets, for tests. Those at even n
// are the standard rules and each rule alone, in turn. The others are mixtures.
func Sample(n int) Rules {
	if n%2 == 0 {
		return 1 << (n / 2 % (len(table) + 1)) >> 1
	}
	var r Rules
	random := rand.New(rand.NewPCG(uint64(n), 0))
	for _, rule := range table {
		if random.IntN(3) == 0 && !r.Has(rule.Contradicts) {
			r |= rule.Set
		}
	}
	return r
}

// Choices says what ParseRules takes, for help and errors.
func Choices() string {
	var readings, changes Rules
	for _, rule := range table {
		if rule.Reading {
			readings |= rule.Set
		} else {
			changes |= rule.Set
		}
	}
	return "standard, or a comma-separated set of readings (" + strings.Join(readings.Names(), ", ") +
		") and changes (" + strings.Join(changes.Names(), ", ") + ")"
}

// ParseRules reads "standard" or a comma-separated set of departures, in any
// order and letter case, with "_" for "-" if liked.
func ParseRules(text string) (Rules, error) {
	var r Rules
	standard := false
	for word := range strings.SplitSeq(input.Normalize(text), ",") {
		word = strings.TrimSpace(word)
		name := strings.ReplaceAll(strings.ToLower(word), "_", "-")
		if i := slices.IndexFunc(table, func(rule Rule) bool { return rule.Name == name }); i >= 0 {
			r |= table[i].Set
		} else if name == "standard" {
			standard = true
		} else if near := input.Nearest(name, append([]string{"standard"}, (^Standard).Names()...)); near != "" && name != "" {
			return 0, input.Errorf("unknown rule %s (did you mean %s?): use %s", input.Quote(word), near, Choices())
		} else {
			return 0, input.Errorf("unknown rule %s: use %s", input.Quote(word), Choices())
		}
	}
	if err := r.Validate(); err != nil {
		return 0, err
	}
	if standard && r != Standard {
		return 0, input.Errorf("rules %s: standard means no departure, so write %s alone", input.Quote(text), r)
	}
	return r, nil
}

// Validate returns an error that names any two rules of r that contradict each other.
func (r Rules) Validate() error {
	for i := range table {
		if rule := &table[i]; r.Has(rule.Set) && r.Has(rule.Contradicts) {
			return input.Errorf("the rules %s and %s contradict each other: keep one", rule.Name, (r & rule.Contradicts).Names()[0])
		}
	}
	return nil
}

// Has reports whether r includes a departure, or any of several.
func (r Rules) Has(departure Rules) bool { return r&departure != 0 }

// String returns "standard", or the departures in their fixed order.
func (r Rules) String() string {
	if r == Standard {
		return "standard"
	}
	return strings.Join(r.Names(), ",")
}

// MarshalText writes what String returns. It refuses a set that could not be read back.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), r.Validate() }

// UnmarshalText reads what ParseRules takes.
func (r *Rules) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRules(string(text))
	return err
}
