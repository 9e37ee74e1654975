package usi

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// OptionValues are values for an outside engine's options. They are held as
// lines of NAME=VALUE, so that they can be compared. The zero value sets none.
type OptionValues struct{ lines string }

// With returns the values with one more, which is sent last. It replaces any of the same name.
func (v OptionValues) With(name, value string) (OptionValues, error) {
	if name == "" || strings.ContainsAny(name, "=\r\n") || strings.ContainsAny(value, "\r\n") {
		return v, input.Errorf("%s is not an option's name and value on one line", input.Quote(name+"="+value))
	}
	var kept strings.Builder
	for other, otherValue := range v.All {
		if !strings.EqualFold(other, name) {
			kept.WriteString(other + "=" + otherValue + "\n")
		}
	}
	return OptionValues{kept.String() + name + "=" + value + "\n"}, nil
}

// String lists the values, as in "Threads=2,USI_Hash=64".
func (v OptionValues) String() string {
	return strings.ReplaceAll(strings.TrimSuffix(v.lines, "\n"), "\n", ",")
}

// All yields each name and value, in the order in which they are sent.
func (v OptionValues) All(yield func(name, value string) bool) {
	for line := range strings.Lines(v.lines) {
		if name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "="); !yield(name, value) {
			return
		}
	}
}

// declaredOptions holds the words that follow "type" in an engine's `option` lines, by name.
type declaredOptions map[string][]string

func (d declaredOptions) add(line string) {
	_, line = cutWord(line)
	name, declaration, _ := strings.Cut(strings.Join(strings.Fields(line), " "), " type ")
	d[name] = strings.Fields(declaration)
}

// spelling returns an option's name as the engine writes it.
func (d declaredOptions) spelling(name string) (string, bool) {
	for declared := range d {
		if strings.EqualFold(declared, name) {
			return declared, true
		}
	}
	return name, false
}

// setOption returns the line that sets an option. An engine would ignore a wrong
// name or value, and the match would then measure something else, so they are refused.
func (d declaredOptions) setOption(name, value string) (string, error) {
	name, found := d.spelling(name)
	// The protocol lets an engine take these two without listing them.
	if !found && name != "USI_Hash" && name != "USI_Ponder" {
		if near := input.Nearest(name, slices.Sorted(maps.Keys(d))); near != "" {
			return "", input.Errorf("it has no option %s: did you mean %s?", input.Quote(name), near)
		}
		return "", input.Errorf("it has no option %s", input.Quote(name))
	}
	if wanted := checkValue(d[name], value); wanted != "" {
		return "", input.Errorf("its option %s is %s: give %s", name, input.Quote(value), wanted)
	}
	if len(d[name]) > 0 && d[name][0] == "button" {
		return "setoption name " + name + "\n", nil
	}
	return "setoption name " + name + " value " + cmp.Or(value, emptyValue) + "\n", nil
}

// checkValue describes what a declaration allows, or returns "" if it allows the value.
func checkValue(declaration []string, value string) (wanted string) {
	after := map[string][]string{}
	for i := 1; i+1 < len(declaration); i++ {
		after[declaration[i]] = append(after[declaration[i]], declaration[i+1])
	}
	switch kind, _ := cutWord(strings.Join(declaration, " ")); kind {
	case "spin":
		n, err := strconv.ParseInt(value, 10, 64)
		least, errLeast := strconv.ParseInt(strings.Join(after["min"], ""), 10, 64)
		most, errMost := strconv.ParseInt(strings.Join(after["max"], ""), 10, 64)
		if errLeast == nil && errMost == nil && (err != nil || n < least || n > most) {
			return "a whole number from " + after["min"][0] + " to " + after["max"][0]
		}
	case "button":
		if value != "" && value != "true" {
			return "no value, since it is a button"
		}
	case "check":
		if value != "true" && value != "false" {
			return "true or false"
		}
	case "combo":
		if first, _ := cutWord(value); len(after["var"]) > 0 && !slices.Contains(after["var"], first) {
			return "one of " + strings.Join(after["var"], ", ")
		}
	}
	return ""
}
