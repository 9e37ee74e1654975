package server

import (
	"context"

	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

const (
	maxLines = 5
	// linePlies is as much of a line as a page has room for.
	linePlies = 16
)

type analyseRequest struct {
	positionRequest
	Lines int `json:"lines"`
}

// searchInfo is the state of a search. The last one sent is Done.
type searchInfo struct {
	Depth   int          `json:"depth"`
	Nodes   int64        `json:"nodes"`
	Seconds float64      `json:"seconds"`
	Lines   []scoredLine `json:"lines"`
	Done    bool         `json:"done"`
}

type scoredLine struct {
	Score  int           `json:"score"` // for Sente
	Frames []board.Frame `json:"frames"`
}

func searchInfoOf(g *rules.Game, r engine.Result, done bool) searchInfo {
	t := searchInfo{Depth: r.Depth, Nodes: r.Nodes, Seconds: r.Elapsed.Seconds(), Lines: []scoredLine{}, Done: done}
	for _, line := range r.Lines {
		frames := board.Follow(g.Clone(), line.Moves[:min(linePlies, len(line.Moves))])
		t.Lines = append(t.Lines, scoredLine{board.ForSente(line.Score, g.Position().Side()), frames})
	}
	return t
}

// analyse sends the best lines after each depth.
func (s *Server) analyse(ctx context.Context, request analyseRequest, send func(any)) error {
	g, err := request.game()
	if err != nil {
		return err
	}
	if request.Lines < 1 || request.Lines > maxLines {
		return input.Errorf("%d lines are asked for: the board shows from 1 to %d", request.Lines, maxLines)
	}
	return s.engines.withEngine(ctx, func(e *engine.Engine) {
		result := e.Search(ctx, g, engine.Limits{
			Time: s.options.SearchTime, Lines: request.Lines,
			OnIteration: func(r engine.Result) { send(searchInfoOf(g, r, false)) },
		})
		send(searchInfoOf(g, result, true))
	})
}
