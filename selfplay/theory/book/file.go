package book

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// MaxFileBytes is the size of the largest book that Load reads.
const MaxFileBytes = 256 << 20

const (
	magic   = "#YANEURAOU-DB2016"
	version = "1.00"
)

// Encode returns the book's file, with the positions sorted by their SFEN.
func (b *Book) Encode() []byte {
	nodes := slices.SortedFunc(maps.Values(b.nodes), func(x, y *node) int { return strings.Compare(x.sfen, y.sfen) })
	out := fmt.Appendf(nil, "%s %s\n# rules: %s\n", magic, version, b.rules)
	for _, n := range nodes {
		out = fmt.Appendf(out, "sfen %s\n", n.sfen)
		for _, e := range n.entries {
			out = fmt.Appendf(out, "%s %s %d %d %d\n", e.Move, e.Ponder, e.Value, e.Depth, e.Count) // NoMove prints as "none"
		}
	}
	return out
}

// Is reports whether data, a whole file or its start, is a book and no list of positions.
// A book has the header, or else an sfen line with a book move under it.
func Is(data []byte) bool {
	head := input.Normalize(string(input.Text(data[:min(len(data), 64<<10)])))
	if strings.Contains(strings.ToUpper(head[:min(len(head), 4096)]), magic) {
		return true
	}
	afterSFEN := false
	for line := range strings.Lines(head) {
		switch fields := uncommented(strings.Fields(line)); {
		case len(fields) == 0:
		case strings.EqualFold(fields[0], "sfen") && len(fields) <= 5:
			afterSFEN = true
		default:
			return afterSFEN && moveLine.MatchString(strings.Join(fields, " "))
		}
	}
	return false
}

// moveLine matches a USI move with at most one move after it, and then no more than numbers.
var moveLine = regexp.MustCompile(`(?i)^(?:[1-9][a-i]|[plnsgbr]\*)[1-9][a-i]\+?(?: (?:[1-9a-i+*plnsgbr]{4,5}|none|resign)(?: (?:-?\d+|none)\b.*)?)?$`)

func uncommented(fields []string) []string {
	if at := slices.IndexFunc(fields, func(f string) bool { return f[0] == '#' || strings.HasPrefix(f, "//") }); at >= 0 {
		return fields[:at]
	}
	return fields
}

// Load reads a book file. See [Parse].
func Load(path string) (*Book, error) {
	data, err := input.ReadFile(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a book, in any encoding that input.Text accepts. The header may be missing,
// and positions may come in any order, and more than once. A book that states no rules is
// for the standard ones. A move line may omit its trailing fields or have "none" for them:
// the count is then 1. Text after the fifth field is a comment.
// Errors are bad input, and give name and the line number.
func Parse(name string, data []byte) (*Book, error) {
	p := parser{book: New(rules.Standard)}
	err := input.Lines(name, bytes.NewReader(data), func(number int, line string) error {
		if err := p.line(strings.TrimSpace(input.Normalize(line))); err != nil {
			return input.Errorf("%s, line %d: %w", name, number, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if p.book.Len() == 0 {
		return nil, input.Errorf("%s holds no book moves: make a book with `oneking book`", name)
	}
	return p.book, nil
}

type parser struct {
	book     *Book
	position *rules.Position // of the last sfen line
	moves    []rules.Move    // under that line
}

func (p *parser) line(line string) error {
	fields := strings.Fields(line)
	switch {
	case line == "":
		return nil
	case strings.EqualFold(fields[0], magic):
		if len(fields) < 2 || fields[1] != version {
			return fmt.Errorf("the book's format is %s, and this program reads version %s", input.Quote(line), version)
		}
		return nil
	case strings.HasPrefix(line, "#"), strings.HasPrefix(line, "//"):
		return p.comment(strings.TrimLeft(line, "#/"))
	case strings.EqualFold(fields[0], "sfen"):
		position, err := rules.ParseSFEN(strings.Join(uncommented(fields)[1:], " "), p.book.rules)
		p.position, p.moves = &position, p.moves[:0]
		return err
	case p.position == nil:
		return fmt.Errorf("not an opening book: %s comes before any sfen line", input.Quote(line))
	}
	entry, err := parseEntry(p.position, uncommented(fields))
	if err != nil {
		return err
	}
	// A position may stand twice, under two move numbers. Only under one sfen line is a repeat refused.
	mayMerge := !slices.Contains(p.moves, entry.Move)
	p.moves = append(p.moves, entry.Move)
	return p.book.add(p.position, entry, mayMerge)
}

func (p *parser) comment(text string) error {
	key, value, found := strings.Cut(strings.Replace(text, "=", ":", 1), ":")
	if !found || !strings.EqualFold(strings.TrimSpace(key), "rules") {
		return nil
	}
	r, err := rules.ParseRules(strings.TrimSpace(value))
	if err != nil {
		return err
	}
	if p.position != nil && r != p.book.rules {
		return fmt.Errorf("the rules change from %s to %s: a book has one set, stated before its first position", p.book.rules, r)
	}
	p.book.rules = r
	return nil
}

func parseEntry(p *rules.Position, fields []string) (e Entry, err error) {
	fields = fields[:min(len(fields), 5)] // the rest is a comment
	if e.Move, err = p.ReadMove(fields[0]); err != nil {
		return e, err
	}
	if len(fields) > 1 {
		if e.Ponder, err = parsePonder(p, e.Move, fields[1]); err != nil {
			return e, fmt.Errorf("the second field must be the expected reply or \"none\": %w", err)
		}
	}
	e.Count = 1
	numbers, names := []*int{&e.Value, &e.Depth, &e.Count}, []string{"value", "depth", "count"}
	for i, field := range fields[min(2, len(fields)):] {
		if strings.EqualFold(field, "none") {
			continue
		}
		n, err := strconv.ParseInt(field, 10, 32)
		if err != nil {
			return e, fmt.Errorf("the %s %s is not a whole number within ±2147483647", names[i], input.Quote(field))
		}
		*numbers[i] = int(n)
	}
	return e, nil
}

// parsePonder reads the reply to m. One in USI form may be illegal, since Probe drops it then.
func parsePonder(p *rules.Position, m rules.Move, text string) (rules.Move, error) {
	if strings.EqualFold(text, "none") || strings.EqualFold(text, "resign") {
		return rules.NoMove, nil
	}
	if reply, err := rules.ParseMove(text); err == nil {
		return reply, nil
	}
	var next rules.Position
	p.Play(m, &next)
	return next.ReadMove(text)
}
