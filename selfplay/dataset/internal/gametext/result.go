package gametext

import (
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset/internal/ending"
)

// resultWords follows shogi, in which Black moves first.
var resultWords = map[string]rules.Result{
	"sente": rules.SenteWins, "black": rules.SenteWins, "1-0": rules.SenteWins,
	"gote": rules.GoteWins, "white": rules.GoteWins, "0-1": rules.GoteWins,
	"draw": rules.Draw, "1/2-1/2": rules.Draw, "1/2": rules.Draw, "½-½": rules.Draw, "0.5-0.5": rules.Draw,
	"*": rules.Ongoing,
}

var dashes = strings.NewReplacer("–", "-", "—", "-", "−", "-")

// A statedEnding is what a line states after its moves. Either part may be zero.
type statedEnding struct {
	result rules.Result
	how    rules.Termination
}

// cutEnding takes a result and a termination, in either order, off the end of a line.
func cutEnding(words []string) ([]string, statedEnding) {
	var e statedEnding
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

// longestPhrase is the most words in a result or termination: "1 - 0", "mutual perpetual check".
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

// terminationWords has no "resign": "white resign" would be read as a win for White.
var terminationWords = func() map[string]rules.Termination {
	words := map[string]rules.Termination{}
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

// resolve fills in what a line leaves out, and refuses what its moves contradict.
func (e statedEnding) resolve(played *rules.Game) (rules.Result, rules.Termination, error) {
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
	return e.result, e.how, ending.Check(played, e.result, e.how)
}
