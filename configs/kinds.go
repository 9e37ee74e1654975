package configs

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/onekingshogi/oneking/internal/input"
)

// kind is a type of setting with its range. All sources give values as text,
// so that no decoder rounds or reinterprets them first.
type kind[T any] struct {
	placeholder string
	parse       func(text string) (T, error)
	parseList   func(texts []string) (T, []any, error) // in place of parse, for lists
	plain       func(T) any                            // the value as files hold it; nil keeps the text
	commas      bool                                   // a file may write "a,b" as the list [a, b]
	isCount     bool
	isPath      bool
}

func (k kind[T]) value(texts []string) (value, error) {
	if k.parseList != nil {
		typed, plain, err := k.parseList(texts)
		return value{typed: typed, plain: plain}, err
	}
	text := strings.TrimSpace(strings.Join(texts, ","))
	toParse := text
	if k.isPath {
		// Trimming would hide the line end that "\new" begins with.
		var err error
		if toParse, err = input.Path(strings.TrimLeft(strings.TrimRightFunc(strings.Join(texts, ","), unicode.IsSpace), " ")); err != nil {
			return value{}, err
		}
	}
	typed, err := k.parse(toParse)
	if err != nil || k.plain == nil {
		return value{typed: typed, plain: text}, err
	}
	return value{typed: typed, plain: k.plain(typed)}, nil
}

func asAny[T any](v T) any { return v }

// count is a whole number from least to most. Neither bound may be negative.
func count(least, most int) kind[int] { return whole(least, most) }

// whole is count for any integer type.
func whole[T int | int64 | uint64](least, most T) kind[T] {
	return kind[T]{placeholder: "N", isCount: true, plain: asAny[T], parse: func(text string) (T, error) {
		n, err := parseCount(text, uint64(least), uint64(most))
		return T(n), err
	}}
}

// number is a finite real number from least to most.
func number(least, most float64) kind[float64] {
	return kind[float64]{placeholder: "X", plain: asAny[float64], parse: func(text string) (float64, error) {
		return parseNumber(text, least, most)
	}}
}

// toggle is true or false. Its flag takes no value.
func toggle() kind[bool] {
	return kind[bool]{plain: asAny[bool], parse: func(text string) (bool, error) {
		switch strings.ToLower(text) {
		case "true", "yes", "on", "1":
			return true, nil
		case "false", "no", "off", "0":
			return false, nil
		}
		return false, fmt.Errorf("%s is neither true nor false", input.Quote(text))
	}}
}

// text is any text. If the placeholder stands for a path, it is read by input.Path.
func text(placeholder string) kind[string] {
	k := parsed(placeholder, func(text string) (string, error) { return text, nil })
	k.isPath = pathPlaceholder.MatchString(placeholder)
	return k
}

var pathPlaceholder = regexp.MustCompile(`\b(FILE|DIR|PATH|WEIGHTS)\b`)

// choice is one of the lower-case names, in any letter case.
func choice(names ...string) kind[string] {
	return kind[string]{placeholder: strings.Join(names, "|"), plain: asAny[string], parse: func(text string) (string, error) {
		if i := slices.IndexFunc(names, func(name string) bool { return normalise(name) == normalise(text) }); i >= 0 {
			return names[i], nil
		}
		return "", fmt.Errorf("%s is not known: choose %s", input.Quote(text), strings.Join(names, " or "))
	}}
}

// duration is a span of time with its unit, or 0.
func duration() kind[time.Duration] {
	return parsed("TIME", func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
		if err != nil || d < 0 {
			return 0, fmt.Errorf("%s is not a span of time: write it like 90s, 45m or 1h30m", input.Quote(text))
		}
		return d, nil
	})
}

// parsed makes a kind from a parse function. The key's name is added to its errors.
func parsed[T any](placeholder string, parse func(text string) (T, error)) kind[T] {
	return kind[T]{placeholder: placeholder, parse: parse}
}

// withCommas marks a value of the form "a,b", which files may also write as a list.
func (k kind[T]) withCommas() kind[T] {
	k.commas = true
	return k
}

// named changes the word that stands for the value in help.
func (k kind[T]) named(placeholder string) kind[T] {
	k.placeholder = placeholder
	return k
}

var thousands = regexp.MustCompile(`^\d{1,2}(,\d{3})+$`)

// listOf is one or more items: a repeated flag, a list in a file, or text with
// ";" between them. Commas also separate whole numbers.
func listOf[T any](item kind[T]) kind[[]T] {
	separates := func(r rune) bool { return r == ';' || r == ',' && item.isCount }
	return kind[[]T]{placeholder: item.placeholder, parseList: func(texts []string) (typed []T, plain []any, _ error) {
		for _, text := range texts {
			if item.isCount && thousands.MatchString(text) {
				return nil, nil, fmt.Errorf("%s is ambiguous: write %s for one number, or %s for several",
					input.Quote(text), strings.ReplaceAll(text, ",", ""), input.Quote(strings.ReplaceAll(text, ",", ";")))
			}
			for _, part := range strings.FieldsFunc(text, separates) {
				v, err := item.value([]string{part})
				if err != nil {
					return nil, nil, err
				}
				typed, plain = append(typed, v.typed.(T)), append(plain, v.plain)
			}
		}
		if len(typed) == 0 {
			return nil, nil, errors.New("the list is empty: give at least one item")
		}
		return typed, plain, nil
	}}
}
