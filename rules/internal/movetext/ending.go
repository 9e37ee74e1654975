package movetext

import (
	"slices"
	"strings"
)

// Results and Terminations hold the names of rules.Result and rules.Termination, by value.
var (
	Results      = []string{"ongoing", "sente", "gote", "draw"}
	Terminations = []string{
		"ongoing", "checkmate", "stalemate", "repetition", "perpetual_check", "mutual_perpetual_check",
		"max_plies", "resignation", "agreed", "illegal_move", "timeout", "crash",
	}
)

// otherResults follows shogi, in which Black moves first.
var otherResults = map[string]string{
	"black": "sente", "1-0": "sente", "white": "gote", "0-1": "gote",
	"1/2-1/2": "draw", "1/2": "draw", "0.5-0.5": "draw", "*": "ongoing", "unfinished": "ongoing",
}

// otherTerminations holds PGN's values, and those of game servers. The ones that map
// to "ongoing" leave it to the moves and the result to say how the game ended.
var otherTerminations = map[string]string{
	"time_forfeit": "timeout", "on_time": "timeout", "rules_infraction": "illegal_move", "agreement": "agreed",
	"normal": "ongoing", "unterminated": "ongoing", "abandoned": "ongoing", "adjudication": "ongoing",
	"death": "ongoing", "emergency": "ongoing",
}

// An Ending is what a text states after its moves. Any part may be missing.
type Ending struct {
	Result, Termination int  // indexes of Results and Terminations
	Resign              bool // the side to move resigned
	Found               bool
}

// CutEnding takes a result and a termination, in either order, off the end of a text,
// and then a "resign" that stands before them. After a result it is not taken, since
// "white resign" would be read as a win for White.
func CutEnding(words []string) ([]string, Ending) {
	var e Ending
	all := words
	for hasResult, hasTermination := false, false; len(words) > 0; {
		if result, n := lastResult(words); n > 0 && !hasResult {
			e.Result, hasResult, words = result, true, words[:len(words)-n]
		} else if how, n := LastTermination(words); n > 0 && !hasTermination {
			e.Termination, hasTermination, words = how, true, words[:len(words)-n]
		} else {
			break
		}
	}
	if last := len(words) - 1; last >= 0 && isResign(words[last]) {
		if _, n := lastResult(words[:last]); n == 0 {
			e.Resign, words = true, words[:last]
		}
	}
	e.Found = len(words) < len(all)
	return words, e
}

// IsResult reports whether word is a result, or "resign".
func IsResult(word string) bool {
	_, length := lastResult([]string{word})
	return length > 0 || isResign(word)
}

func isResign(word string) bool {
	word = strings.ToLower(strings.Trim(word, "0123456789."))
	return word == "resign" || word == "resigns"
}

// longestPhrase is the most words in a result or termination: "1 - 0", "mutual perpetual check".
const longestPhrase = 3

func lastResult(words []string) (result, length int) {
	for _, n := range []int{longestPhrase, 1} {
		if n > len(words) {
			continue
		}
		phrase := strings.ToLower(strings.Join(words[len(words)-n:], ""))
		if name, found := otherResults[phrase]; found {
			phrase = name
		}
		if i := slices.Index(Results, phrase); i >= 0 {
			return i, n
		}
	}
	return 0, 0
}

// LastTermination returns the termination with which words end, and how many words it has.
func LastTermination(words []string) (how, length int) {
	for n := min(longestPhrase, len(words)); n > 0; n-- {
		phrase := strings.ReplaceAll(strings.ToLower(strings.Join(words[len(words)-n:], "_")), "-", "_")
		if name, found := otherTerminations[phrase]; found {
			return slices.Index(Terminations, name), n
		}
		if i := slices.Index(Terminations, phrase); i > 0 {
			return i, n
		}
	}
	return 0, 0
}
