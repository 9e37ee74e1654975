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

// theoryEntry is a [theory.Entry] with Sente's values.
type theoryEntry struct {
	Value int          `json:"value"`
	Depth int          `json:"depth"`
	Rest  *int         `json:"rest"`
	Moves []theoryMove `json:"moves"`
}

type theoryMove struct {
	Value int `json:"value"`
	// Positions counts those searched below the move, and Depth is that of the first.
	Positions int           `json:"positions"`
	Depth     int           `json:"depth"`
	Frames    []board.Frame `json:"frames"` // of the move and its main line
}

// theory returns the theory's entry for a position, or nil.
func (s *Server) theory(at positionRequest) (*theoryEntry, error) {
	g, err := at.game()
	if err != nil {
		return nil, err
	}
	entry, found := s.options.Theory.Explore(g)
	if !found {
		return nil, nil
	}
	side, here := g.Position().Side(), g.Save()
	response := theoryEntry{Value: board.ForSente(entry.Value, side), Depth: entry.Depth, Moves: []theoryMove{}}
	if entry.Rest != nil {
		response.Rest = new(board.ForSente(*entry.Rest, side))
	}
	for _, m := range entry.Moves {
		// Ko may bar a move here that another way to the position allows.
		if frames := board.Follow(g, m.Line[:1]); len(frames) > 0 {
			next, _ := s.options.Theory.Probe(g)
			frames = append(frames, board.Follow(g, m.Line[1:min(linePlies, len(m.Line))])...)
			response.Moves = append(response.Moves, theoryMove{board.ForSente(m.Value, side), m.Positions, next.Depth, frames})
		}
		g.Rewind(here)
	}
	return &response, nil
}
