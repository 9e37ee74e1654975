package record

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

// A csvTable reads the rows of a spreadsheet by its headings.
type csvTable struct {
	separator rune
	headings  []string // in lower case
	moves     string   // the heading of the moves
}

// The headings of the columns that make a game. Of the names for one column, the first
// that is there is used.
var (
	startHeadings  = []string{"start", "position", "sfen", "fen"}
	resultHeadings = []string{"result", "winner"}
	knownHeadings  = slices.Concat(startHeadings, []string{"moves"}, resultHeadings, []string{"termination", "rules"})
)

var separatorLine = regexp.MustCompile(`(?i)^"?sep=(.)[\s",;]*$`)

// statedSeparator returns the separator of Excel's "sep=" line, or 0.
func statedSeparator(line string) rune {
	if len(line) > 100 {
		return 0
	}
	if match := separatorLine.FindStringSubmatch(line); match != nil {
		return []rune(match[1])[0]
	}
	return 0
}

func splitRow(row string, separator rune) ([]string, error) {
	r := csv.NewReader(strings.NewReader(row))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = separator, true, separator != '\t'
	return r.Read()
}

// parseHeading returns the table that line is the heading of, or nil. Separator may be 0.
func parseHeading(line string, separator rune) *csvTable {
	for _, separator := range []rune{cmp.Or(separator, '\t'), '\t', ',', ';', '|'} {
		cells, _ := splitRow(line, separator) // a line that cannot be split is no heading
		t := &csvTable{separator: separator, moves: "moves"}
		for _, cell := range cells {
			t.headings = append(t.headings, strings.ToLower(strings.Join(movetext.Words(cell), " ")))
		}
		if t.column(startHeadings...) >= 0 || t.column("moves") >= 0 {
			return t
		}
		// Beside either of those, the column "game" holds a game's number.
		if t.moves = "game"; t.column("game") >= 0 && t.column(resultHeadings...) >= 0 {
			return t
		}
	}
	return nil
}

// isPlainHeading reports whether words only name what a plain line holds.
func isPlainHeading(words []string) bool {
	return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool {
		return !slices.Contains([]string{"game", "position", "moves", "result", "termination"}, strings.ToLower(word))
	})
}

func (t *csvTable) column(names ...string) int {
	for _, name := range names {
		if i := slices.Index(t.headings, name); i >= 0 {
			return i
		}
	}
	return -1
}

func (t *csvTable) check() error {
	for _, name := range knownHeadings {
		if i := slices.Index(t.headings, name); i >= 0 && slices.Contains(t.headings[i+1:], name) {
			return fmt.Errorf("two columns are named %s; rename one", name)
		}
	}
	return nil
}

// isRowWithLabel reports whether row has a cell for each heading, and its first is no part of the game.
func (t *csvTable) isRowWithLabel(row string) bool {
	if slices.Contains(knownHeadings, t.headings[0]) || t.headings[0] == t.moves {
		return false
	}
	cells, _ := splitRow(row, t.separator) // a line that cannot be split is a comment
	return len(cells) == len(t.headings) && !isPlainHeading(t.headings)
}

// inQuotes reports whether row ends within a quoted cell, which then goes on in the next line.
func (t *csvTable) inQuotes(row string) bool {
	if strings.Count(row, `"`)%2 == 0 {
		return false
	}
	r := csv.NewReader(strings.NewReader(row))
	r.Comma = t.separator
	_, err := r.Read()
	return errors.Is(err, csv.ErrQuote)
}

// game returns a row's game as a plain line, and its rules if the table has that column.
func (t *csvTable) game(row string) (line, rules string, err error) {
	cells, err := splitRow(row, t.separator)
	if err != nil {
		return "", "", err
	}
	if len(cells) != len(t.headings) && isPlainHeading(t.headings) {
		return row, "", nil // its moves may have a cell each
	}
	if len(cells) > len(t.headings) && strings.TrimSpace(strings.Join(cells[len(t.headings):], "")) != "" {
		return "", "", fmt.Errorf("the row has %d cells, under %d headings; put a cell that holds %q in quotes", len(cells), len(t.headings), t.separator)
	}
	cell := func(names ...string) string {
		if i := t.column(names...); i >= 0 && i < len(cells) {
			return cells[i]
		}
		return ""
	}
	parts := []string{cell(startHeadings...), cell(t.moves), cell(resultHeadings...), cell("termination")}
	if result := strings.TrimSpace(cell(resultHeadings...)); movetext.IsDigits(result) && !isPlainHeading(t.headings) {
		return "", "", fmt.Errorf("the result is %s; write sente, gote or draw", result)
	}
	if line = strings.Join(parts, "\n"); strings.TrimSpace(line) == "" {
		return "", "", errors.New("the row has no position and no moves")
	}
	return line, strings.Join(movetext.Words(cell("rules")), ","), nil
}
