package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

const (
	linearFormat  = "oneking-linear"
	linearVersion = 2 // which adds the origin
)

// encodeLinear writes a weight a line, in the order of the features, leaving
// out those that are 0. Without an origin it writes version 1, which hashes are taken of.
func encodeLinear(w *Weights) []byte {
	version, origin := 1, ""
	if w.origin != "" {
		version, origin = linearVersion, fmt.Sprintf("  \"origin\": %s,\n", w.origin)
	}
	b := fmt.Appendf(nil, "{\n  \"format\": %q,\n  \"version\": %d,\n%s", linearFormat, version, origin)
	if w.rules != nil {
		b = fmt.Appendf(b, "  \"rules\": %q,\n", w.rules)
	}
	b = append(b, `  "weights": {`...)
	for feature, value := range w.Values() {
		if value != 0 {
			b = fmt.Appendf(b, "\n    %q: %d,", FeatureName(feature), value)
		}
	}
	return append(bytes.TrimSuffix(b, []byte(",")), "\n  }\n}\n"...)
}

// lineOf returns the number of the line that holds a byte of the text.
func lineOf(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

func parseLinear(text []byte) (*Weights, error) {
	switch start := bytes.TrimLeftFunc(text, unicode.IsSpace); {
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	case start[0] == '{':
	case bytes.Contains(text, []byte(`"`+linearFormat+`"`)):
		first, _, _ := bytes.Cut(start, []byte("\n"))
		return nil, fmt.Errorf("line %d: %s stands before the opening {; the file is JSON, which has no comments",
			lineOf(text, len(text)-len(start)), input.Quote(string(first)))
	default:
		return nil, errors.New("damaged, or not oneking weights: it starts as neither linear weights nor a network does")
	}
	var head struct{ Format, Version any }
	if err := json.Unmarshal(text, &head); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("cut short or not valid JSON, at line %d: %w", lineOf(text, int(syntax.Offset)), err)
		}
		return nil, err
	}
	if head.Format != linearFormat {
		return nil, fmt.Errorf("not oneking weights: its \"format\" is not %q", linearFormat)
	}
	if version, ok := head.Version.(float64); !ok || version != 1 && version != linearVersion {
		return nil, versionError(head.Version, version > linearVersion, linearVersion)
	}

	w := new(Weights)
	err := eachMember(text, func(key string, value json.RawMessage) error {
		switch key {
		case "format", "version":
			return nil
		case "origin":
			w.origin = string(value)
			return nil
		case "rules":
			w.rules = new(rules.Rules)
			if !bytes.HasPrefix(value, []byte(`"`)) {
				return errors.New(`"rules" must be text, such as "standard"`)
			}
			return json.Unmarshal(value, w.rules)
		case "weights":
			values, err := parseValues(value)
			w.linear = newLinear(values)
			return err
		}
		return fmt.Errorf("unknown key %s: the keys are format, version, origin, rules and weights", input.Quote(key))
	})
	if err == nil && w.linear == nil {
		err = errors.New(`it has no "weights"`)
	}
	return w, err
}

func parseValues(object []byte) ([]int16, error) {
	values := make([]int16, NumFeatures)
	return values, eachMember(object, func(name string, value json.RawMessage) error {
		feature, ok := featureIndex()[name]
		if !ok {
			if near := input.Nearest(name, featureNames()); near != "" {
				return fmt.Errorf("unknown feature %s: did you mean %q?", input.Quote(name), near)
			}
			return fmt.Errorf("unknown feature %s", input.Quote(name))
		}
		number := math.NaN() // null leaves it so
		if err := json.Unmarshal(value, &number); err != nil || number != math.Trunc(number) || math.Abs(number) > MaxValue {
			return fmt.Errorf("the weight of %s is %s: it must be a whole number within ±%d", name, input.Quote(string(value)), MaxValue)
		}
		values[feature] = int16(number)
		return nil
	})
}

// eachMember visits a JSON object's members, with keys in lower case. Unlike
// decoding into a map, it notices a key given twice.
func eachMember(object []byte, visit func(key string, value json.RawMessage) error) error {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return errors.New(`"weights" must be an object of names and numbers`)
	}
	seen := map[string]bool{}
	for decoder.More() {
		token, err := decoder.Token()
		var value json.RawMessage
		if err != nil || decoder.Decode(&value) != nil {
			return io.ErrUnexpectedEOF
		}
		key := strings.ToLower(fmt.Sprint(token))
		if seen[key] {
			return fmt.Errorf("%s is given twice", input.Quote(key))
		}
		seen[key] = true
		if err := visit(key, value); err != nil {
			return err
		}
	}
	return nil
}

func versionError(found any, newer bool, known int) error {
	if newer {
		return fmt.Errorf("its format version is %v, newer than the %d that this build reads: update oneking", found, known)
	}
	return fmt.Errorf("its format version is missing or damaged: it should be %d", known)
}
