package record

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

type tokenKind int

const (
	endToken tokenKind = iota
	wordToken
	commentToken
	tagToken
	rulesToken // a "# rules:" line
	openToken
	closeToken
)

type token struct {
	kind tokenKind
	line int
	name string // of a tag
	text string
}

// A scanner splits a record into tokens. Its text has LF line ends.
type scanner struct {
	rest      string
	line      int
	lineStart bool
	// A ";" begins a comment once there has been a tag. In other text, it must also follow
	// a space, in a line that is no row of a spreadsheet.
	tagged, afterSpace, inRow bool
}

func newScanner(text string, firstLine int) scanner {
	return scanner{rest: text, line: firstLine, lineStart: true, afterSpace: true}
}

var (
	tagPattern     = regexp.MustCompile(`^\[[ \t]*([A-Za-z][\w-]*)[\t\p{Z}]*(?:"((?:[^"\\\n]|\\.)*)"|“([^”\n]*)”)[ \t]*\]`)
	tagEscapes     = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
	commentEscapes = strings.NewReplacer(`\\`, `\`, `\}`, `}`)

	errOpenComment = errors.New("the comment that begins here has no }")
	errNotUTF8     = errors.New("this text is not UTF-8: save it as UTF-8") // as input.NotUTF8 words it
)

func (s *scanner) advance(bytes int) string {
	text := s.rest[:bytes]
	s.rest, s.line, s.lineStart = s.rest[bytes:], s.line+strings.Count(text, "\n"), text == "\n"
	s.afterSpace = s.lineStart || text == " " || text == "\t"
	return text
}

func (s *scanner) restOfLine() string {
	line, _, _ := strings.Cut(s.rest, "\n")
	return line
}

func (s *scanner) next() (token, error) {
	for s.rest != "" {
		t := token{line: s.line}
		if s.lineStart {
			if names, found := statedRules(s.restOfLine()); found {
				s.advance(len(s.restOfLine()))
				t.kind, t.text = rulesToken, names
				return t, nil
			}
			s.inRow = movetext.IsRow(s.restOfLine())
		}
		switch r, size := utf8.DecodeRuneInString(s.rest); {
		case r == '#' || r == '＃' || r == '%' && s.lineStart:
			s.advance(len(s.restOfLine()))
		case (r == ';' || r == '；') && (s.tagged || s.afterSpace && !s.inRow):
			t.kind, t.text = commentToken, strings.TrimSpace(s.advance(len(s.restOfLine()))[size:])
			return t, checkUTF8(t.text)
		case movetext.IsSeparator(r):
			s.advance(size)
		case r == '(' || r == '（':
			t.kind, t.text = openToken, s.advance(size)
			return t, nil
		case r == ')' || r == '）':
			t.kind, t.text = closeToken, s.advance(size)
			return t, nil
		case r == '{' || r == '｛':
			return s.comment(t)
		case r == '[':
			return s.tag(t)
		case r == '}' || r == '｝':
			return t, errors.New(`a } closes no comment; within a comment, write \}`)
		default:
			t.kind, t.text = wordToken, s.word()
			return t, nil
		}
	}
	return token{line: s.line}, nil
}

func (s *scanner) word() string {
	_, first := utf8.DecodeRuneInString(s.rest)
	for i, r := range s.rest[first:] {
		end := first + i
		switch word := s.rest[:end]; {
		case r == ')' && movetext.IsDigits(word): // a move number, as in "2) P-8d"
			return s.advance(end + 1)
		case (r == '#' || r == '＃') && movetext.IsMateSign(movetext.ASCII(word), s.rest[end+utf8.RuneLen(r):]):
		case movetext.IsSeparator(r) || strings.ContainsRune("(){}#（）｛｝＃；", r):
			return s.advance(end)
		}
	}
	return s.advance(len(s.rest))
}

// commentEnd returns the index and size of the brace that ends the comment whose text
// begins s, or -1. A full-width brace ends only a comment that began with one.
func commentEnd(s string, fullWidth bool) (index, size int) {
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case s[i] == '}':
			return i, 1
		case fullWidth && strings.HasPrefix(s[i:], "｝"):
			return i, len("｝")
		}
	}
	return -1, 0
}

func (s *scanner) comment(t token) (token, error) {
	_, size := utf8.DecodeRuneInString(s.rest)
	s.advance(size)
	end, size := commentEnd(s.rest, size > 1)
	if end < 0 {
		return t, errOpenComment
	}
	t.kind, t.text = commentToken, strings.TrimSpace(commentEscapes.Replace(s.advance(end)))
	s.advance(size)
	return t, checkUTF8(t.text)
}

func (s *scanner) tag(t token) (token, error) {
	parts := tagPattern.FindStringSubmatch(s.rest)
	if parts == nil {
		return t, fmt.Errorf(`%s is no tag, which looks like [Rules "standard"]`, input.Quote(s.restOfLine()))
	}
	s.advance(len(parts[0]))
	t.kind, t.name, t.text = tagToken, parts[1], tagEscapes.Replace(parts[2])+parts[3]
	s.tagged = true
	return t, checkUTF8(t.text)
}

func checkUTF8(text string) error {
	if !utf8.ValidString(text) {
		return errNotUTF8
	}
	return nil
}

var rulesLine = regexp.MustCompile(`(?i)^[\s"]*#*\s*rules\s*[:=]([^#]*)`)

// statedRules returns what follows "# rules:", if that is how the line begins. The "#"
// may be missing, as in what `oneking show` prints.
func statedRules(line string) (names string, found bool) {
	if !strings.ContainsAny(line, ":=：＝") {
		return "", false
	}
	match := rulesLine.FindStringSubmatch(movetext.ASCII(line))
	if match == nil {
		return "", false
	}
	return strings.Join(movetext.Words(match[1]), ","), true
}
