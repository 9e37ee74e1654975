package rules

import (
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

// resolveEnding fills in what a text leaves out, and refuses what its moves contradict.
func (g *Game) resolveEnding(stated movetext.Ending) (Ending, error) {
	e := Ending{Result(stated.Result), Termination(stated.Termination)}
	if stated.Resign {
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
	return e, g.CheckEnding(e)
}
