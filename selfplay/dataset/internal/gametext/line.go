package gametext

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
)

var rulesComment = regexp.MustCompile(`(?i)^[\s\p{Z}"]*#+[\s\p{Z}]*rules[\s\p{Z}]*[:=]([^#]*)`)

// statedRules returns what follows "# rules:", if that is how the line begins.
func statedRules(line string) (names string, found bool) {
	if !strings.Contains(line, "#") {
		return "", false
	}
	match := rulesComment.FindStringSubmatch(line)
	if match == nil {
		return "", false
	}
	return strings.Join(splitWords(match[1]), ","), true
}

// splitWords drops a line's comment, and the quotes and separators that
// spreadsheets add. None of those can be part of a position or a move.
func splitWords(line string) []string {
	words := strings.FieldsFunc(line, func(r rune) bool {
		return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"' || r == '\''
	})
	if at := slices.IndexFunc(words, func(word string) bool { return word[0] == '#' }); at >= 0 {
		return words[:at]
	}
	return words
}

// isHeading reports whether the words are a spreadsheet's names for the columns.
func isHeading(words []string) bool {
	names := []string{"game", "position", "moves", "result", "termination"}
	return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool {
		return !slices.Contains(names, strings.ToLower(word))
	})
}

// cutNumber removes a leading move number: "12.7g7f" gives "7g7f", and "12", "12." and
// "12..." give "".
func cutNumber(word string) string {
	rest := strings.TrimLeft(word, "0123456789")
	if rest == "" || rest != word && strings.ContainsAny(rest[:1], ".):") {
		return strings.TrimLeft(rest, ".):")
	}
	return word
}

// cutStart splits words into the start position and the moves. The word "moves"
// may be left out, and so may "startpos".
func cutStart(words []string) (start, moves []string) {
	for i, word := range words {
		if strings.EqualFold(word, "moves") {
			return words[:i], words[i+1:]
		}
	}
	for i, word := range words {
		rest := cutNumber(word)
		// A bare number may be an SFEN's last field.
		isNumber := rest == "" && i > 0 && (strings.ContainsAny(word, ".):") || strings.EqualFold(words[i-1], "startpos"))
		if _, err := rules.ParseMove(rest); err == nil || isNumber {
			return words[:i], words[i:]
		}
	}
	return words, nil
}

// parseGame parses the words of a line, which must not be empty.
func parseGame(words []string, r rules.Rules) (Game, error) {
	words, stated := cutEnding(words)
	if len(words) > 0 && cutNumber(words[0]) == "" { // the game's number, or its first move's
		words = words[1:]
	}
	if len(words) == 0 {
		return Game{}, errors.New("a result or a number stands alone; put each game on one line, with its result last")
	}
	start, moves := cutStart(words)
	played, err := rules.ParseGame(cmp.Or(strings.Join(start, " "), "startpos"), r)
	if err != nil {
		return Game{}, err
	}
	if err := playWords(played, moves); err != nil {
		return Game{}, err
	}
	g := Game{Start: played.Start().SFEN(), Moves: played.Moves()}
	g.Result, g.Termination, err = stated.resolve(played)
	return g, err
}

func playWords(played *rules.Game, words []string) error {
	for i, word := range words {
		if word = cutNumber(word); word == "" {
			continue
		}
		m, err := rules.ParseMove(word)
		if err != nil {
			return explainWord(words[i:], played.Plies()+1)
		}
		if err := played.Play(m); err != nil {
			return err
		}
	}
	return nil
}

// explainWord returns the error for left[0], a word that is not a move.
func explainWord(left []string, ply int) error {
	word := input.Quote(left[0])
	if _, n := lastResult(left[:1]); n == 0 {
		return fmt.Errorf("%s at ply %d is no move (7g7f, 8h2b+, P*5d), result (sente, gote, draw, 1-0, 0-1, 1/2-1/2) or termination", word, ply)
	}
	if len(left) == 1 {
		return fmt.Errorf("%s at ply %d is the first of two results; keep one", word, ply)
	}
	return fmt.Errorf("%s follows the result %s, where only a termination may: %s", input.Quote(strings.Join(left[1:], " ")), word,
		strings.Join(slices.Sorted(maps.Keys(terminationWords)), ", "))
}
