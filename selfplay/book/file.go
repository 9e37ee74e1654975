package book

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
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
			ponder := "none"
			if e.Ponder != rules.NoMove {
				ponder = e.Ponder.String()
			}
			out = fmt.Appendf(out, "%s %s %d %d %d\n", e.Move, ponder, e.Value, e.Depth, e.Count)
		}
	}
	return out
}

// Is reports whether data, a whole file or its start, has a book's header. It serves
// to tell a book from a list of positions.
func Is(data []byte) bool {
	head := input.Text(data[:min(len(data), 4096)])
	return bytes.Contains(bytes.ToUpper(head), []byte(magic))
}

// Load reads a book file. See [Parse].
func Load(path string) (*Book, error) {
	data, err := input.ReadFile(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a book, in any encoding that input.Text accepts. Positions may come in
// any order. A book that states no rules is for the standard ones. A move line may
// omit its trailing fields, and the count then defaults to 1. Errors are bad input,
// and give name and the line number.
func Parse(name string, data []byte) (*Book, error) {
	p := parser{book: New(rules.Standard)}
	err := input.Lines(name, bytes.NewReader(data), func(number int, line string) error {
		if err := p.line(strings.TrimSpace(line)); err != nil {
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
	book      *Book
	sawHeader bool
	position  *rules.Position // of the last sfen line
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
		p.sawHeader = true
		return nil
	case strings.HasPrefix(line, "#"), strings.HasPrefix(line, "//"):
		return p.comment(strings.TrimLeft(line, "#/"))
	case !p.sawHeader:
		return fmt.Errorf("not an opening book, which starts with %q", magic+" "+version)
	case strings.EqualFold(fields[0], "sfen"):
		position, err := rules.ParseSFEN(strings.Join(fields[1:], " "), p.book.rules)
		p.position = &position
		return err
	case p.position == nil:
		return fmt.Errorf("%s comes before any sfen line", input.Quote(line))
	}
	entry, err := parseEntry(fields)
	if err != nil {
		return err
	}
	return p.book.Add(p.position, entry)
}

func (p *parser) comment(text string) error {
	key, value, found := strings.Cut(text, ":")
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

func parseEntry(fields []string) (e Entry, err error) {
	if at := slices.IndexFunc(fields, func(f string) bool { return f[0] == '#' || strings.HasPrefix(f, "//") }); at > 0 {
		fields = fields[:at]
	}
	if len(fields) > 5 {
		return e, errors.New("too many fields: a move line is `move ponder value depth count`")
	}
	if e.Move, err = rules.ParseMove(fields[0]); err != nil {
		return e, err
	}
	if len(fields) > 1 && !strings.EqualFold(fields[1], "none") && !strings.EqualFold(fields[1], "resign") {
		if e.Ponder, err = rules.ParseMove(fields[1]); err != nil {
			return e, fmt.Errorf("the second field must be the expected reply or \"none\": %w", err)
		}
	}
	e.Count = 1
	numbers, names := []*int{&e.Value, &e.Depth, &e.Count}, []string{"value", "depth", "count"}
	for i, field := range fields[min(2, len(fields)):] {
		n, err := strconv.ParseInt(field, 10, 32)
		if err != nil {
			return e, fmt.Errorf("the %s %s is not a whole number within ±2147483647", names[i], input.Quote(field))
		}
		*numbers[i] = int(n)
	}
	return e, nil
}
