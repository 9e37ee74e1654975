package report

import (
	"encoding/json"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// walk is the part of a theory that a page's board walks.
type walk struct {
	Root board.Line `json:"root"`
	// Positions has each position's moves, best first. The first is at the end of Root.
	Positions [][]walkMove `json:"positions"`
}

type walkMove struct {
	Frame board.Frame `json:"frame"`
	analysis.Range
	Support int `json:"support"`
	// Opening is the name of the line that ends with the move, while the name still grows.
	Opening string `json:"opening,omitempty"`
	// Next is the place of the position after the move. It is 0 if the page lacks that.
	Next int `json:"next,omitempty"`
}

// walkOf takes positions for as long as they fit in budget bytes: first those on the way
// to the featured POSITIONs, and then by what the players give away after one of those.
func walkOf(t *theory.Theory, featured []string, budget int) walk {
	const (
		plyCost = 20
		maxCost = 4000
		// nextBytes is room for a move's Next, which is set after the move is measured.
		nextBytes = len(`,"next":9999`)
	)
	free := map[string]bool{}
	for _, line := range featured {
		for ; !free[line] && strings.Contains(line, " moves "); line = line[:strings.LastIndexByte(line, ' ')] {
			free[line] = true
		}
	}
	type step struct {
		from *rules.Game
		move rules.Move
		next *int
	}
	var queue [maxCost][]step // by cost
	w, places := walk{Root: board.LineOf(t.Start())}, map[uint64]int{}
	// visit returns the place of a game's position, which it adds if need be.
	visit := func(game *rules.Game, cost int) int {
		p := game.Position()
		// In check the way to a position matters to the theory, and early on it matters to the names.
		merges := !p.InCheck() && game.Plies() >= openings.NamedPlies
		if place, known := places[p.Key()]; known && merges {
			return place
		}
		entry, found := t.Probe(game)
		if !found || budget < 0 {
			return 0
		}
		moves, here := make([]walkMove, 0, len(entry.Moves)), game.Save() // the queue points into moves, which must not move
		side := p.Side()
		for _, m := range entry.Moves {
			frame, err := board.Play(game, m.Move)
			if err != nil {
				continue // ko bars it
			}
			row, after := walkMove{Frame: frame, Range: analysis.RangeForSente(m.Value, m.Low, m.High, side), Support: m.Support}, cost+plyCost+entry.Value-m.Value
			if game.Plies() <= openings.NamedPlies {
				row.Opening = openings.Name(game)
			}
			if cost == 0 && free[game.String()] {
				after = 0
			}
			if moves = append(moves, row); m.Searched && after < maxCost {
				queue[after] = append(queue[after], step{game, m.Move, &moves[len(moves)-1].Next})
			}
			game.Rewind(here)
		}
		data, _ := json.Marshal(moves) // numbers and strings always encode
		if budget -= len(data) + 1 + nextBytes*len(moves); budget < 0 {
			return 0
		}
		if merges {
			places[p.Key()] = len(w.Positions)
		}
		w.Positions = append(w.Positions, moves)
		return len(w.Positions) - 1
	}
	visit(t.Start(), 0)
	for cost := range queue {
		for i := 0; i < len(queue[cost]); i++ { // it grows on the way
			s := queue[cost][i]
			if game := s.from.Clone(); game.Play(s.move) == nil {
				*s.next = visit(game, cost)
			}
		}
	}
	return w
}
