package rules

import (
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

// Result says who won a game.
type Result uint8

// The results. A game stopped at a ply limit is stored as a Draw.
const (
	Ongoing Result = iota
	SenteWins
	GoteWins
	Draw
)

// Win returns the result in which c wins.
func Win(c Color) Result { return SenteWins + Result(c&1) }

// Outcome returns 1 if c won, -1 if c lost, and otherwise 0.
func (r Result) Outcome(c Color) int {
	switch r {
	case Win(c):
		return 1
	case Win(c.Other()):
		return -1
	}
	return 0
}

// String returns "sente", "gote", "draw" or "ongoing".
func (r Result) String() string { return movetext.Results[r&3] }

// Termination says how a game ended. The zero value is that it has not.
type Termination uint8

// Checkmate to MutualPerpetualCheck follow from the moves. The others are
// decided off the board, and the last three are an outside engine's forfeits.
const (
	Checkmate Termination = iota + 1
	Stalemate
	Repetition
	PerpetualCheck
	MutualPerpetualCheck
	MaxPlies
	Resignation
	Agreed
	IllegalMove
	Timeout
	Crash
)

var terminationNames = movetext.Terminations

// String returns the name that datasets use, such as "perpetual_check".
func (t Termination) String() string {
	if int(t) >= len(terminationNames) {
		return "unknown"
	}
	return terminationNames[t]
}

// ByRules reports whether the moves themselves end a game in this way.
func (t Termination) ByRules() bool { return Checkmate <= t && t <= MutualPerpetualCheck }

// ParseTermination reads the name of an ending, in any letter case, with "-"
// for "_" if liked.
func ParseTermination(text string) (Termination, error) {
	if i := slices.Index(terminationNames, strings.ReplaceAll(strings.ToLower(text), "-", "_")); i > 0 {
		return Termination(i), nil
	}
	return 0, input.Errorf("unknown termination %s: use one of %s", input.Quote(text), strings.Join(terminationNames[1:], ", "))
}

// JudgeRepetition returns the ending at a position's fourth occurrence. Mover
// is the player whose move completed it. The flags say who has checked with
// every move since its first occurrence. If both have, firstChecker is the
// player who began that run of checks.
func (r Rules) JudgeRepetition(mover Color, moverChecked, otherChecked bool, firstChecker Color) (Result, Termination) {
	switch {
	case moverChecked && otherChecked && r.Has(FirstChecker):
		return Win(firstChecker.Other()), MutualPerpetualCheck
	case moverChecked && otherChecked && r.Has(MutualDraw):
		return Draw, MutualPerpetualCheck
	case moverChecked && otherChecked:
		return Win(mover.Other()), MutualPerpetualCheck
	case moverChecked:
		return Win(mover.Other()), PerpetualCheck
	case otherChecked:
		return Win(mover), PerpetualCheck
	}
	return Draw, Repetition
}

// An Ending is who won a game, and how. It is zero for a game that goes on.
type Ending struct {
	Result      Result
	Termination Termination
}

// CheckEnding returns an error unless the game can have ended in that way after its moves.
func (g *Game) CheckEnding(e Ending) error {
	if g.result != Ongoing {
		var stated string
		switch {
		case e.Result != g.result:
			stated = "result " + e.Result.String()
		case e.Termination != g.termination:
			stated = "termination " + e.Termination.String()
		default:
			return nil
		}
		return input.Errorf("the stated %s contradicts the moves, which end the game at ply %d by %s with the result %s",
			stated, g.Plies(), g.termination, g.result)
	}
	var fits bool
	switch e.Termination {
	case MaxPlies, Agreed:
		fits = e.Result == Draw
	case Resignation, IllegalMove, Timeout, Crash:
		fits = e.Result == SenteWins || e.Result == GoteWins
	default:
		return input.Errorf("the stated termination %s contradicts the moves: the game goes on after ply %d", e.Termination, g.Plies())
	}
	if !fits {
		return input.Errorf("the result %s after ply %d contradicts the termination %s", e.Result, g.Plies(), e.Termination)
	}
	return nil
}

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
