package gametext

import (
	"fmt"

	"github.com/onekingshogi/oneking/rules"
)

// A Game is what one line holds.
type Game struct {
	Start       string // an SFEN
	Moves       []rules.Move
	Result      rules.Result
	Termination rules.Termination
	// NoResult marks a game that the text leaves unfinished. It is stored like one that
	// was stopped at the ply limit.
	NoResult bool
}

// AppendRules appends the "# rules:" line that starts a list.
func AppendRules(text []byte, r rules.Rules) []byte { return fmt.Appendf(text, "# rules: %s\n", r) }

// Append appends a game's line: its POSITION, its result and its termination.
func Append(line []byte, g Game) []byte {
	if g.Start == rules.StartSFEN {
		line = append(line, "startpos"...)
	} else {
		line = append(append(line, "sfen "...), g.Start...)
	}
	if len(g.Moves) > 0 {
		line = AppendMoves(append(line, " moves "...), g.Moves)
	}
	return fmt.Appendf(line, "\t%s\t%s\n", g.Result, g.Termination)
}

// AppendMoves appends moves in USI form, separated by spaces.
func AppendMoves(text []byte, moves []rules.Move) []byte {
	for i, m := range moves {
		if i > 0 {
			text = append(text, ' ')
		}
		text = m.Append(text)
	}
	return text
}
