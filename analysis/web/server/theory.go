package server

import (
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/rules"
)

// theoryInfo says how a theory was grown.
type theoryInfo struct {
	Name      string      `json:"name"`
	Rules     rules.Rules `json:"rules"`
	Start     string      `json:"start"`
	Weights   string      `json:"weights"`
	Nodes     int64       `json:"nodes"` // for each position
	Positions int         `json:"positions"`
}

// ranged is a value with its 90% range.
type ranged struct {
	Value int `json:"value"`
	Low   int `json:"low"`
	High  int `json:"high"`
}

func rangedForSente(value, low, high int, side rules.Color) ranged {
	low, high = board.ForSente(low, side), board.ForSente(high, side)
	return ranged{board.ForSente(value, side), min(low, high), max(low, high)}
}

// theoryEntry is a [theory.Entry] with Sente's values.
type theoryEntry struct {
	ranged
	Depth int          `json:"depth"`
	Rest  *int         `json:"rest"`
	Moves []theoryMove `json:"moves"`
}

type theoryMove struct {
	ranged
	Support int           `json:"support"`
	Checked bool          `json:"checked"`
	Frames  []board.Frame `json:"frames"` // of the move and its main line
}

// theory returns the theory's entry for a position, or nil.
func (s *Server) theory(at positionRequest) (*theoryEntry, error) {
	g, err := at.game()
	if err != nil {
		return nil, err
	}
	entry, found := s.options.Theory.Probe(g)
	if !found {
		return nil, nil
	}
	side, here := g.Position().Side(), g.Save()
	response := theoryEntry{ranged: rangedForSente(entry.Value, entry.Low, entry.High, side), Depth: entry.Depth, Moves: []theoryMove{}}
	if entry.Rest != nil {
		response.Rest = new(board.ForSente(*entry.Rest, side))
	}
	for _, m := range entry.Moves {
		// Ko may bar a move here that another way to the position allows.
		if frames := board.Follow(g, m.Line[:min(linePlies, len(m.Line))]); len(frames) > 0 {
			response.Moves = append(response.Moves, theoryMove{rangedForSente(m.Value, m.Low, m.High, side), m.Support, m.Checked, frames})
		}
		g.Rewind(here)
	}
	return &response, nil
}
