package movetext

import (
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

// Words returns the words of text, in ASCII. It leaves out mate signs, lines that begin
// with "%", and comments, which run from "#" or ";" to the end of their line.
func Words(text string) []string {
	if text = ASCII(text); !strings.ContainsAny(text, "#;%$") {
		return strings.FieldsFunc(text, IsSeparator)
	}
	var words []string
	for line := range strings.Lines(text) {
		if line[0] != '%' {
			words = append(words, strings.FieldsFunc(wordSigns.Replace(uncommented(line)), IsSeparator)...)
		}
	}
	return words
}

// wordSigns drops mate signs, and parts a glyph from its move.
var wordSigns = strings.NewReplacer("#", "", "$", " $")

func uncommented(line string) string {
	word, isRow := 0, IsRow(line)
	for i, r := range line {
		if r == '#' && !IsMateSign(line[word:i], line[i+1:]) || r == ';' && !isRow && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t') {
			return line[:i]
		}
		if IsSeparator(r) {
			word = i + utf8.RuneLen(r)
		}
	}
	return line
}

// IsMateSign reports whether a "#" that stands between a word and the rest of a text marks
// a mate. It does if it ends a move.
func IsMateSign(word, rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	return !strings.HasSuffix(word, "##") && !unicode.IsLetter(next) && !unicode.IsDigit(next) && IsMove(word)
}

// IsRow reports whether a line's semicolons part cells, and begin no comment: the last
// cell then holds only an ending, as in "2g2f 8c8d ; 1-0".
func IsRow(line string) bool {
	line = strings.TrimRightFunc(line, IsSeparator)
	last := strings.LastIndexByte(line, ';')
	if last < 0 || strings.HasPrefix(line, "; ") {
		return false
	}
	rest, ending := CutEnding(strings.FieldsFunc(ASCII(line[last:]), IsSeparator))
	return ending.Found && len(rest) == 0 && strings.TrimFunc(line[:last], IsSeparator) != ""
}

// IsDigits reports whether word is a number and nothing else.
func IsDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// LeadingDigits returns the digits with which word begins.
func LeadingDigits(word string) string {
	return word[:len(word)-len(strings.TrimLeft(word, "0123456789"))]
}

// IsMoveNumber reports whether word is a number with its sign, such as "12." or "12)".
func IsMoveNumber(word string) bool {
	move, mark := Cut(word)
	return move == "" && mark == "" && !IsDigits(word)
}

// IsBoard reports whether word is meant for an SFEN's board. The two words after it are
// then no moves, although hands such as "P2b" have the shape of one.
func IsBoard(word string) bool { return strings.Count(word, "/") > 2 }

// verdicts holds the signs for who stands better. "=" is not among them, since it may
// mean a draw, or a promotion declined.
var verdicts = map[string]int{
	"∞": 13, "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15,
	"+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19,
}

// Glyph returns the number of a PGN annotation, such as 14 for "$14" or "+=".
func Glyph(word string) (number int, ok bool) {
	if digits, found := strings.CutPrefix(word, "$"); found && IsDigits(digits) {
		number, err := strconv.Atoi(digits)
		return number, err == nil
	}
	number, ok = verdicts[word]
	return number, ok
}
