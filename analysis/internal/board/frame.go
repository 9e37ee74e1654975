package board

import "github.com/onekingshogi/oneking/rules"

// Frame is a position ready to draw, with the move that led to it, if any.
type Frame struct {
	Move  string `json:"move,omitempty"` // in USI form
	Name  string `json:"name,omitempty"` // as players write it
	SFEN  string `json:"sfen"`
	Check bool   `json:"check,omitempty"`
	// Barred is the reply that ko forbids, which the SFEN does not show.
	Barred string `json:"barred,omitempty"`
	// Result and Termination are set if the rules end the game here.
	Result      string `json:"result,omitempty"`
	Termination string `json:"termination,omitempty"`
	// Illegal says why the rules in force forbid the move. There is then no position.
	Illegal string `json:"illegal,omitempty"`
}

// Now describes a game's current position, without a move.
func Now(g *rules.Game) Frame {
	p := g.Position()
	f := Frame{SFEN: p.SFEN(), Check: p.InCheck()}
	if ban := p.Ban(); ban != rules.NoSquare {
		f.Barred = rules.NewMove(p.King(), ban, false).String()
	}
	if g.Result() != rules.Ongoing {
		f.Result, f.Termination = g.Result().String(), g.Termination().String()
	}
	return f
}

// Play plays a move in g, and describes where it leads.
func Play(g *rules.Game, m rules.Move) (Frame, error) {
	before := *g.Position()
	if err := g.Play(m); err != nil {
		return Frame{}, err
	}
	f := Now(g)
	f.Move, f.Name = m.String(), before.Western(m)
	return f, nil
}

// Follow plays moves in g for as long as the rules allow, and returns a frame for each.
func Follow(g *rules.Game, moves []rules.Move) []Frame {
	frames := make([]Frame, 0, len(moves))
	for _, m := range moves {
		f, err := Play(g, m)
		if err != nil {
			break
		}
		frames = append(frames, f)
	}
	return frames
}

// ForSente turns a score for one side into Sente's.
func ForSente(score int, side rules.Color) int {
	if side == rules.Gote {
		return -score
	}
	return score
}
