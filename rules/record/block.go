package record

import (
	"errors"
	"strings"

	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

type blockKind int

const (
	noBlock      blockKind = iota
	recordBlock            // from a tag up to the next record
	commentBlock           // from a comment that begins a line, up to the end of the line in which it ends
	rowBlock               // a spreadsheet's row, with line ends within a quoted cell
	shownBlock             // what `oneking show` prints of one position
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

func startsWithComment(line string) bool {
	line = strings.TrimLeftFunc(line, movetext.IsSeparator)
	return strings.HasPrefix(line, "{") || strings.HasPrefix(line, "｛")
}

// isComplete reports whether the block cannot go on in the next line.
func (b *block) isComplete() bool {
	return b.kind == shownBlock && isWholeShown(b.text.String()) || b.kind == rowBlock && b.quotes%2 == 0 || b.kind == commentBlock && !b.inComment
}

// endsBefore reports whether line begins the next game.
func (b *block) endsBefore(line string) bool {
	if b.kind == shownBlock {
		return !continuesShown(b.text.String(), line)
	}
	if b.kind != recordBlock || !b.hasMoves || b.inComment {
		return false
	}
	if startsWithComment(line) {
		_, line, _ = strings.Cut(line, "}")
	}
	return startsWithTag(line)
}

func (b *block) add(line string) {
	b.text.WriteString(line)
	b.text.WriteByte('\n')
	b.quotes += strings.Count(line, `"`)
	if b.kind == rowBlock || b.kind == shownBlock {
		return
	}
	if b.inComment {
		line = "{" + line
	}
	// Faults are left for the parser to report.
	s := newScanner(line, 1)
	for s.tagged = b.kind == recordBlock; ; {
		t, err := s.next()
		if t.kind == tagToken {
			b.kind = recordBlock
		}
		if b.inComment = errors.Is(err, errOpenComment); err != nil || t.kind == endToken {
			return
		}
		b.hasMoves = b.hasMoves || t.kind == wordToken
	}
}
