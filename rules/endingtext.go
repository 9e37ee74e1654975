package rules

import (
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// resultWords follows shogi, in which Black moves first.
var resultWords = map[string]Result{
	"sente": SenteWins, "black": SenteWins, "1-0": SenteWins,
	"gote": GoteWins, "white": GoteWins, "0-1": GoteWins,
	"draw": Draw, "1/2-1/2": Draw, "1/2": Draw, "0.5-0.5": Draw,
	"*": Ongoing, "unfinished": Ongoing, "ongoing": Ongoing,
}

// A statedEnding is what a text states after its moves. Any part may be missing.
type statedEnding struct {
	Ending
	resign bool // the side to move resigned
	found  bool
}

// cutEnding takes a result and a termination, in either order, off the end of a text,
// and then a "resign" that stands before them. After a result it is not taken, since
// "white resign" would be read as a win for White.
func cutEnding(words []string) ([]string, statedEnding) {
	var e statedEnding
	all := words
	for hasResult := false; len(words) > 0; {
		if result, n := lastResult(words); n > 0 && !hasResult {
			e.Result, hasResult, words = result, true, words[:len(words)-n]
		} else if how, n := lastTermination(words); n > 0 && e.Termination == 0 {
			e.Termination, words = how, words[:len(words)-n]
		} else {
			break
		}
	}
	if last := len(words) - 1; last >= 0 && isResign(words[last]) {
		if _, n := lastResult(words[:last]); n == 0 {
			e.resign, words = true, words[:last]
		}
	}
	e.found = len(words) < len(all)
	return words, e
}

func isResign(word string) bool {
	word = strings.ToLower(strings.Trim(word, "0123456789."))
	return word == "resign" || word == "resigns"
}

// longestPhrase is the most words in a result or termination: "1 - 0", "mutual perpetual check".
const longestPhrase = 3

func lastResult(words []string) (result Result, length int) {
	for _, n := range []int{longestPhrase, 1} {
		if n <= len(words) {
			if result, known := resultWords[strings.ToLower(strings.Join(words[len(words)-n:], ""))]; known {
				return result, n
			}
		}
	}
	return 0, 0
}

func lastTermination(words []string) (how Termination, length int) {
	for n := min(longestPhrase, len(words)); n > 0; n-- {
		phrase := strings.ReplaceAll(strings.ToLower(strings.Join(words[len(words)-n:], "_")), "-", "_")
		if i := slices.Index(terminationNames, phrase); i > 0 {
			return Termination(i), n
		}
	}
	return 0, 0
}

// resolve fills in what a text leaves out, and refuses what its moves contradict.
func (e statedEnding) resolve(g *Game) (Ending, error) {
	if e.resign {
		winner := Win(g.now.side.Other())
		if e.Result != Ongoing && e.Result != winner {
			return Ending{}, input.Errorf("the result %s contradicts \"resign\" at ply %d, which is %s's turn", e.Result, g.Plies()+1, g.now.side.title())
		}
		e.Result = winner
	}
	switch {
	case e.Result != Ongoing:
	case g.result != Ongoing:
		e.Result = g.result
	case e.Termination == 0:
		return Ending{}, nil
	case e.Termination == MaxPlies || e.Termination == Agreed:
		e.Result = Draw
	default:
		return Ending{}, input.Errorf("the game has the termination %s after ply %d, but has no result; add sente, gote or draw", e.Termination, g.Plies())
	}
	switch {
	case e.Termination != 0:
	case g.result != Ongoing:
		e.Termination = g.termination
	case e.Result == Draw:
		e.Termination = Agreed
	default:
		e.Termination = Resignation
	}
	return e.Ending, g.CheckEnding(e.Ending)
}
