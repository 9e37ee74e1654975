package configs

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

const digits = `\d+(?:_\d+)*`

var (
	// The exponent's length is bounded, since the value is computed exactly.
	numeral = regexp.MustCompile(`^([+-]?(?:` + digits + `\.?|(?:` + digits + `)?\.` + digits + `)(?:e[+-]?\d{1,3})?) ?([kmg]?)$`)
	grouped = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3})+$`)
	factors = map[string]int64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9}
)

// parseExact reads a decimal number without rounding. Leading zeros mean nothing.
func parseExact(text, examples string) (*big.Rat, error) {
	if strings.Contains(text, ",") {
		return nil, fmt.Errorf("%s is ambiguous: write it without a comma, like %s", input.Quote(text), examples)
	}
	if m := numeral.FindStringSubmatch(strings.ToLower(text)); m != nil && len(text) < 100 {
		if r, ok := new(big.Rat).SetString(strings.ReplaceAll(m[1], "_", "")); ok {
			return r.Mul(r, big.NewRat(factors[m[2]], 1)), nil
		}
	}
	return nil, fmt.Errorf("%s is not a number: write it like %s", input.Quote(text), examples)
}

func parseCount(text string, least, most uint64) (uint64, error) {
	if grouped.MatchString(text) {
		return 0, fmt.Errorf("%s is ambiguous: write a whole number without points, like %s",
			input.Quote(text), strings.ReplaceAll(text, ".", ""))
	}
	r, err := parseExact(text, "1500, 1_500 or 1.5k")
	if err != nil {
		return 0, err
	}
	if n := r.Num(); r.IsInt() && n.IsUint64() && least <= n.Uint64() && n.Uint64() <= most {
		return n.Uint64(), nil
	}
	fault := "is out of range"
	if !r.IsInt() {
		fault = "has a fraction"
	}
	return 0, fmt.Errorf("%s %s: give a whole number from %d to %d", text, fault, least, most)
}

func parseNumber(text string, least, most float64) (float64, error) {
	r, err := parseExact(text, "0.5, 1500 or 1e-3")
	if err != nil {
		return 0, err
	}
	if x, _ := r.Float64(); least <= x && x <= most {
		return x, nil
	}
	plain := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	return 0, fmt.Errorf("%s is out of range: give a number from %s to %s", text, plain(least), plain(most))
}
