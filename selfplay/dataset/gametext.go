package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
)

// appendGame writes a game's line: its POSITION, its result and its termination.
func appendGame(line []byte, g *Game) []byte {
	if g.Start == rules.StartSFEN {
		line = append(line, "startpos"...)
	} else {
		line = append(append(line, "sfen "...), g.Start...)
	}
	if len(g.Moves) > 0 {
		line = appendMoves(append(line, " moves "...), g.Moves)
	}
	return fmt.Appendf(line, "\t%s\t%s\n", g.Result, g.Termination)
}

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

// resultWords follows shogi, in which Black moves first.
var resultWords = map[string]rules.Result{
	"sente": rules.SenteWins, "black": rules.SenteWins, "1-0": rules.SenteWins,
	"gote": rules.GoteWins, "white": rules.GoteWins, "0-1": rules.GoteWins,
	"draw": rules.Draw, "1/2-1/2": rules.Draw, "1/2": rules.Draw, "½-½": rules.Draw, "0.5-0.5": rules.Draw,
	"*": rules.Ongoing,
}

var dashes = strings.NewReplacer("–", "-", "—", "-", "−", "-")

// An ending is what a line states after its moves. Either part may be zero.
type ending struct {
	result rules.Result
	how    rules.Termination
}

// cutEnding takes a result and a termination, in either order, off the end of a line.
func cutEnding(words []string) ([]string, ending) {
	var e ending
	for hasResult := false; len(words) > 0; {
		if result, n := lastResult(words); n > 0 && !hasResult {
			e.result, hasResult, words = result, true, words[:len(words)-n]
		} else if how, n := lastTermination(words); n > 0 && e.how == 0 {
			e.how, words = how, words[:len(words)-n]
		} else {
			break
		}
	}
	return words, e
}

// longestPhrase is the words of "1 - 0" and of "mutual perpetual check".
const longestPhrase = 3

func lastResult(words []string) (result rules.Result, length int) {
	for _, n := range []int{longestPhrase, 1} {
		if n <= len(words) {
			phrase := dashes.Replace(strings.ToLower(strings.Join(words[len(words)-n:], "")))
			if result, known := resultWords[phrase]; known {
				return result, n
			}
		}
	}
	return 0, 0
}

// terminationWords has every termination's name, and USI's word for resigning.
var terminationWords = func() map[string]rules.Termination {
	words := map[string]rules.Termination{"resign": rules.Resignation}
	for how := rules.Checkmate; how <= rules.Crash; how++ {
		words[how.String()] = how
	}
	return words
}()

func lastTermination(words []string) (how rules.Termination, length int) {
	for n := min(longestPhrase, len(words)); n > 0; n-- {
		phrase := strings.ReplaceAll(strings.ToLower(strings.Join(words[len(words)-n:], "_")), "-", "_")
		if how, known := terminationWords[phrase]; known {
			return how, n
		}
	}
	return 0, 0
}

// cutNumber takes a move number off a word: all of "12", "12." and "12...", and the start of "12.7g7f".
func cutNumber(word string) string {
	rest := strings.TrimLeft(word, "0123456789")
	if rest == "" || rest != word && strings.ContainsAny(rest[:1], ".):") {
		return strings.TrimLeft(rest, ".):")
	}
	return word
}

// cutStart parts the start position's words from the moves'. The word "moves"
// may be left out, and so may "startpos".
func cutStart(words []string) (start, moves []string) {
	for i, word := range words {
		if strings.EqualFold(word, "moves") {
			return words[:i], words[i+1:]
		}
	}
	for i, word := range words {
		rest := cutNumber(word)
		if _, err := rules.ParseMove(rest); err == nil || rest == "" && (i == 0 || strings.HasSuffix(word, ".")) {
			return words[:i], words[i:]
		}
	}
	return words, nil
}

// parseGame reads a line's words, of which there must be some. The game has no Index.
func parseGame(words []string, r rules.Rules) (Game, error) {
	words, stated := cutEnding(words)
	if len(words) == 0 {
		return Game{}, errors.New("a result stands alone; put each game on one line, with its result last")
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
	g.Result, g.Termination, err = stated.settle(played)
	return g, err
}

func playWords(played *rules.Game, words []string) error {
	for _, word := range words {
		if word = cutNumber(word); word == "" {
			continue
		}
		m, err := rules.ParseMove(word)
		if err != nil {
			return fmt.Errorf("%s at ply %d is no USI move (7g7f, 8h2b+, P*5d), result (sente, gote, draw, 1-0, 0-1, 1/2-1/2) or termination, or is out of place",
				input.Quote(word), played.Plies()+1)
		}
		if err := played.Play(m); err != nil {
			return err
		}
	}
	return nil
}

// settle fills in what a line leaves out, and refuses what its moves contradict.
func (e ending) settle(played *rules.Game) (rules.Result, rules.Termination, error) {
	over := played.Result() != rules.Ongoing
	if e.result == rules.Ongoing {
		if !over {
			return 0, 0, fmt.Errorf("the game goes on after ply %d and has no result; add sente, gote or draw", played.Plies())
		}
		e.result = played.Result()
	}
	switch {
	case e.how != 0:
	case over:
		e.how = played.Termination()
	case e.result == rules.Draw:
		e.how = rules.Agreed
	default:
		e.how = rules.Resignation
	}
	return e.result, e.how, checkEnding(played, e.result, e.how)
}
