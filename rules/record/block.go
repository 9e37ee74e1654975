package record

import (
	"errors"
	"strings"

	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

type blockKind int

const (
	noBlock     blockKind = iota
	recordBlock           // from a tag up to the next record
	rowBlock              // a spreadsheet's row, with line ends within a quoted cell
)

// A block gathers the lines of a game that spans several.
type block struct {
	kind  blockKind
	first int // line number
	text  strings.Builder

	quotes              int
	hasMoves, inComment bool
}

func startsWithTag(line string) bool {
	line = strings.TrimLeftFunc(line, movetext.IsSeparator)
	return line != "" && line[0] == '[' && tagPattern.MatchString(line)
}

// endsBefore reports whether line begins the next record.
func (b *block) endsBefore(line string) bool {
	return b.hasMoves && !b.inComment && startsWithTag(line)
}

func (b *block) add(line string) {
	b.text.WriteString(line)
	b.text.WriteByte('\n')
	b.quotes += strings.Count(line, `"`)
	if b.kind != recordBlock {
		return
	}
	if b.inComment {
		line = "{" + line
	}
	// Faults are left for the parser to report.
	for s := (scanner{rest: line}); ; {
		t, err := s.next()
		if b.inComment = errors.Is(err, errOpenComment); err != nil || t.kind == endToken {
			return
		}
		b.hasMoves = b.hasMoves || t.kind == wordToken
	}
}
