// Package ending checks a game's stated result and termination against its moves.
// Stored games and games read from text are held to the same check.
package ending

import (
	"fmt"

	"github.com/onekingshogi/oneking/rules"
)

// Check returns an error if the moves played contradict the result or the termination.
func Check(played *rules.Game, result rules.Result, how rules.Termination) error {
	if played.Result() != rules.Ongoing {
		var stated string
		switch {
		case result != played.Result():
			stated = "result " + result.String()
		case how != played.Termination():
			stated = "termination " + how.String()
		default:
			return nil
		}
		return fmt.Errorf("the stated %s contradicts the moves, which end the game at ply %d by %s with the result %s",
			stated, played.Plies(), played.Termination(), played.Result())
	}
	var fits bool
	switch how {
	case rules.MaxPlies, rules.Agreed:
		fits = result == rules.Draw
	case rules.Resignation, rules.IllegalMove, rules.Timeout, rules.Crash:
		fits = result == rules.SenteWins || result == rules.GoteWins
	default:
		return fmt.Errorf("the stated termination %s contradicts the moves: the game goes on after ply %d", how, played.Plies())
	}
	if !fits {
		return fmt.Errorf("the result %s after ply %d contradicts the termination %s", result, played.Plies(), how)
	}
	return nil
}
