package movetext

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// Cut splits a word such as "12.P-7f?!" into the move and its mark. It drops a move
// number, a sign for the mover and a mate sign.
// Both results are empty for "12", "12." and "12...".
func Cut(word string) (move, mark string) {
	digits := len(LeadingDigits(word))
	if digits == len(word) {
		return "", ""
	}
	if c := word[digits]; c == '.' || digits > 0 && (c == ')' || c == ':') {
		word = strings.TrimLeft(word[digits:], ".):")
	}
	if word != "" && word[0] >= utf8.RuneSelf {
		word = strings.TrimLeft(word, "▲△☗☖")
	}
	move = strings.TrimRight(word, "!?#")
	return move, strings.Trim(word[len(move):], "#")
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
