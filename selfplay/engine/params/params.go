// Package params reads and writes files of the search's parameters.
//
// A file has a line "NAME = VALUE" for each parameter that it sets, and the
// others keep their defaults. A # starts a comment.
package params

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// Extension ends the name of a parameters file.
const Extension = ".params"

const maxFileBytes = 1 << 20

// Value is one line of a file.
type Value struct {
	Name  string
	Value int
}

// Find returns the parameter of a name, in any letter case and with - for _.
func Find(name string) (engine.Parameter, error) {
	plain := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(input.Normalize(name))), "-", "_")
	var names []string
	for _, p := range engine.Parameters() {
		if p.Name == plain {
			return p, nil
		}
		names = append(names, p.Name)
	}
	hint := "`oneking params` lists them"
	if near := input.Nearest(plain, names); near != "" {
		hint = "did you mean " + near + "?"
	}
	return engine.Parameter{}, input.Errorf("the search has no parameter %s: %s", input.Quote(name), hint)
}

// wholeNumber allows "120.0", as spreadsheets write it, but not "1.000", which may mean a thousand.
var wholeNumber = regexp.MustCompile(`^([+-]?\d{1,9})(\.00?)?$`)

// ParseValue reads a parameter's name and a value within its range.
func ParseValue(name, value string) (Value, error) {
	p, err := Find(name)
	if err != nil {
		return Value{}, err
	}
	digits := wholeNumber.FindStringSubmatch(strings.ReplaceAll(strings.TrimSpace(input.Normalize(value)), "−", "-"))
	if digits == nil {
		return Value{}, input.Errorf("%s is %s: give a whole number from %d to %d", p.Name, input.Quote(value), p.Min, p.Max)
	}
	n, _ := strconv.Atoi(digits[1]) // nine digits always fit
	return Value{p.Name, n}, new(engine.Params).Set(p.Name, n)
}

// assignment takes the separators and quotes of YAML, of a table, and of JSON with a key on each line.
var assignment = regexp.MustCompile(`^"?([^\s"=:,;]+)"?\s*[\s=:,;]\s*"?(.*?)"?[\s,;]*$`)

// Read returns the values that a file sets, in its order. Errors name the file and the line.
func Read(path string) ([]Value, error) {
	data, err := input.ReadFile(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	var values []Value
	lineOf := map[string]int{}
	err = input.Lines(path, bytes.NewReader(data), func(number int, line string) error {
		line, _, _ = strings.Cut(input.Normalize(line), "#")
		if line = strings.Trim(line, " \t{},;"); line == "" {
			return nil
		}
		parts := assignment.FindStringSubmatch(line)
		if parts == nil {
			return input.Errorf("%s, line %d: %s is not NAME = VALUE", path, number, input.Quote(line))
		}
		v, err := ParseValue(parts[1], parts[2])
		if err != nil {
			return input.Errorf("%s, line %d: %w", path, number, err)
		}
		if first := lineOf[v.Name]; first > 0 {
			return input.Errorf("%s, line %d: %s is already set on line %d", path, number, v.Name, first)
		}
		values, lineOf[v.Name] = append(values, v), number
		return nil
	})
	if err == nil && len(values) == 0 {
		err = input.Errorf("%s sets no parameter: `oneking params` prints a file to start from", path)
	}
	return values, err
}

// Load returns the defaults, with a file's values in their place.
func Load(path string) (p engine.Params, err error) {
	values, err := Read(path)
	for i := 0; err == nil && i < len(values); i++ {
		err = p.Set(values[i].Name, values[i].Value)
	}
	return p, err
}

// Format returns a file that sets every parameter, so that it means the same
// after a default has changed.
func Format(p engine.Params) []byte {
	var out bytes.Buffer
	w := tabwriter.NewWriter(&out, 0, 0, 1, ' ', 0)
	for _, q := range engine.Parameters() {
		fmt.Fprintf(w, "%s\t= %d\t # default %d, from %d to %d, step %d\n", q.Name, p.Get(q.Name), q.Default, q.Min, q.Max, q.Step)
	}
	_ = w.Flush() // a bytes.Buffer takes every write
	return out.Bytes()
}
