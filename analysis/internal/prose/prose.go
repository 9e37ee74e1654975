// Package prose writes counts, lists and moves for the sentences of reports.
package prose

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/rules"
)

// Group puts commas between thousands.
func Group(digits string) string {
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count writes a count with commas.
func Count[N int | int64](n N) string { return Group(strconv.FormatInt(int64(n), 10)) }

// Decimal writes a number with so many decimals. Every figure is rounded by it, so that
// none is rounded two ways. A half goes away from zero, as in the pages' scripts, even
// where a float holds it as a little less.
func Decimal(x float64, digits int) string {
	scale := math.Pow10(digits)
	return strconv.FormatFloat(math.Round(x*scale*(1+1e-12))/scale, 'f', digits, 64)
}

// Chance writes the winning chance that a score stands for, in whole per cent.
func Chance(score int) string { return Decimal(100*eval.WinningChance(score), 0) + "%" }

// Plural writes a count with commas, and its noun.
func Plural[N int | int64](n N, noun string) string { return Count(n) + " " + words.Noun(n, noun) }

// Capital makes the first letter a capital.
func Capital(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// List joins items as a sentence would.
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Moves writes USI moves from a POSITION in the board's notation, such as "P-7f K-5d".
// From a move that cannot be played there, they stay as they are.
func Moves(position string, r rules.Rules, moves ...string) string {
	names := slices.Clone(moves)
	if game, err := rules.ParseGame(position, r); err == nil {
		for i, text := range moves {
			before := *game.Position()
			m, err := rules.ParseMove(text)
			if err != nil || game.Play(m) != nil {
				break
			}
			names[i] = before.Western(m)
		}
	}
	return strings.Join(names, " ")
}

// Line writes the moves of a POSITION in the board's notation. It is "" if there are none.
func Line(position string, r rules.Rules) string {
	start, moves, _ := strings.Cut(position, " moves ")
	return Moves(start, r, strings.Fields(moves)...)
}
