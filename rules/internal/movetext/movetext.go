// Package movetext splits text into words, and tells moves from move numbers by their
// shape alone. Packages rules and record share it, so that both read the same forms.
package movetext

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onekingshogi/oneking/internal/input"
)

// IsSeparator reports whether r stands between words. Quotes and the separators of
// spreadsheets do, since none can be part of a position or a move.
func IsSeparator(r rune) bool {
	switch r {
	case ',', ';', '|', '"', '\'', '`', '“', '”', '‘', '’', '、', '\u200B', '\uFEFF':
		return true
	}
	return unicode.IsSpace(r)
}

// signs holds what word processors put for ASCII, and NFKC leaves alone. The fraction
// slash is what NFKC makes of "½".
var signs = strings.NewReplacer("–", "-", "—", "-", "−", "-", "‐", "-", "ー", "-", "×", "x", "⁄", "/")

// ASCII returns text with full-width characters and typographic signs in their plain forms.
func ASCII(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return signs.Replace(input.Normalize(text))
		}
	}
	return text
}

// Words returns the words of text, in ASCII, without comments. A comment runs from "#"
// to the end of its line.
func Words(text string) []string {
	if text = ASCII(text); !strings.Contains(text, "#") {
		return strings.FieldsFunc(text, IsSeparator)
	}
	var words []string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		words = append(words, strings.FieldsFunc(line, IsSeparator)...)
	}
	return words
}

// IsDigits reports whether word is a number and nothing else.
func IsDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// IsMoveNumber reports whether word is a number with its sign, such as "12." or "12)".
func IsMoveNumber(word string) bool {
	move, mark := Cut(word)
	return move == "" && mark == "" && !IsDigits(word)
}

// Glyph returns the number of a PGN annotation, such as 14 for "$14".
func Glyph(word string) (number int, ok bool) {
	digits, found := strings.CutPrefix(word, "$")
	if !found || !IsDigits(digits) {
		return 0, false
	}
	number, err := strconv.Atoi(digits)
	return number, err == nil
}

// IsBoard reports whether word is meant for an SFEN's board. The two words after it are
// then no moves, although hands such as "P2b" have the shape of one.
func IsBoard(word string) bool { return strings.Count(word, "/") > 2 }

// Cut splits a word such as "12.P-7f?!" into the move and its mark. It drops a move
// number, and a sign for the mover. Both results are empty for "12", "12." and "12...".
func Cut(word string) (move, mark string) {
	digits := 0
	for digits < len(word) && '0' <= word[digits] && word[digits] <= '9' {
		digits++
	}
	if digits == len(word) {
		return "", ""
	}
	if c := word[digits]; c == '.' || digits > 0 && (c == ')' || c == ':') {
		word = strings.TrimLeft(word[digits:], ".):")
	}
	if word != "" && word[0] >= utf8.RuneSelf {
		word = strings.TrimLeft(word, "▲△☗☖")
	}
	move = strings.TrimRight(word, "!?")
	return move, word[len(move):]
}

// A Move holds the parts of a written move, in lower case. Any but To may be empty.
type Move struct {
	Piece     string // "p", "+p"
	From      string // "7g", "77"
	Action    string // "-", "x", "*"
	To        string
	Promotion string // "+", "="
}

var movePattern = regexp.MustCompile(`^(\+?[plnsbr]|[gk])?([1-9][a-i1-9])?([-x*]?)([1-9][a-i1-9])([+=]?)$`)

// ParseMove splits a move in USI or Western notation, in any letter case.
func ParseMove(text string) (Move, bool) {
	if len(text) > len("+B7gx2b+") || IsDigits(text) {
		return Move{}, false
	}
	parts := movePattern.FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return Move{}, false
	}
	m := Move{parts[1], parts[2], parts[3], parts[4], parts[5]}
	if m.Action == "*" {
		return m, len(m.Piece) == 1 && m.Piece != "k" && m.From == "" && m.Promotion == ""
	}
	return m, m.Piece != "" || m.From != ""
}

// IsMove reports whether word, with any number and mark, has the shape of a move.
func IsMove(word string) bool {
	text, _ := Cut(word)
	_, ok := ParseMove(text)
	return ok
}
