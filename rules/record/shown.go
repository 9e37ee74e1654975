package record

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

// shownLines matches what `oneking show` prints below its diagram. It has the line "game:"
// where the SFEN is not enough: see rules.Game.NeedsMoves.
var shownLines = regexp.MustCompile(`(?m)^\s*sfen: (.*)\s+rules: (.*)(?:\s+game: (.*))?(?:\s+(result): .*|\s+to move: .*(?:\s+legal moves: (\d+))?)?`)

// parseShown reads the output of `oneking show`. It returns nil if text has none, or
// has moves after it.
func parseShown(text string) (*Record, error) {
	parts := shownLines.FindStringSubmatch(text)
	if parts == nil {
		return nil, nil
	}
	sfen, names, game, ended, legal := parts[1], parts[2], parts[3], parts[4] != "", parts[5]
	count, _ := strconv.Atoi(legal) // 0 if the line is missing
	_, rest, _ := strings.Cut(text, "rules: "+names)
	rest = strings.Replace(rest, "game: "+game, "", 1)
	if len(slices.DeleteFunc(movetext.Words(rest), func(word string) bool { return !isGameWord(word) })) > count {
		return nil, nil
	}
	r, err := rules.ParseRules(names)
	if err != nil {
		return nil, err
	}
	g, err := rules.ParseGame(cmp.Or(game, sfen), r)
	if err != nil {
		return nil, err
	}
	if ended && g.Result() == rules.Ongoing || legal != "" && count != g.Position().CountMoves() {
		return nil, errors.New(`the SFEN does not hold this position's ko ban or repetition; give the moves too, as in the line "game:" that show prints`)
	}
	return New(g), nil
}

var (
	// shownStart matches the first line of the diagram, or of the lines below it.
	shownStart = regexp.MustCompile(`^\s*(gote holds|sfen): `)
	// shownDiagram and shownState match the later lines, above the SFEN and below it.
	shownDiagram = regexp.MustCompile(`^\s*($|[|+]|9  8  7|sente holds: |sfen: )`)
	shownState   = regexp.MustCompile(`^\s*(rules|game|result|to move|legal moves): `)
)

// continuesShown reports whether line belongs to the unfinished output of `oneking show` in text.
func continuesShown(text, line string) bool {
	switch {
	case strings.Contains(text, "legal moves: "):
		words := movetext.Words(line)
		return len(words) > 0 && movetext.IsMove(words[0])
	case strings.Contains(text, "sfen: "):
		return shownState.MatchString(line)
	}
	return shownDiagram.MatchString(line)
}

// isWholeShown reports whether text has the last line that `oneking show` prints of a position.
func isWholeShown(text string) bool {
	_, moves, _ := strings.Cut(text, "legal moves: ")
	if words := strings.Fields(moves); len(words) > 0 {
		count, _ := strconv.Atoi(words[0]) // without a number, no moves are awaited
		return len(words) > count
	}
	return strings.Contains(text, "result: ")
}

// shown reads one position of a list, as `oneking show` prints it.
func (l *Reader) shown(number int, text string) error {
	rec, err := parseShown(text)
	if rec == nil && err == nil {
		return l.row(number, strings.TrimSpace(text))
	}
	var g *rules.Game
	if err == nil {
		g, err = rec.Game()
	}
	if err != nil {
		return l.bad(number, err)
	}
	if err := l.setRules(number, g.Start().Rules().String()); err != nil {
		return err
	}
	return l.game(number, g.String(), false)
}
