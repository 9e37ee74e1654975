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
// where the SFEN leaves out a ko ban or a repetition.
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
