package server

import (
	"context"
	"math/rand/v2"

	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

const (
	maxLines = 5
	// linePlies is as much of a line as a page has room for.
	linePlies = 16
	// For variedPlies from the usual start, the engine picks among the moves within
	// variedMargin of its best. At fixed nodes it would play every game alike.
	variedPlies, variedMargin = 6, 25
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

type replyRequest struct {
	positionRequest
	Nodes int64 `json:"nodes"`
}

// reply sends the engine's move, as a frame.
func (s *Server) reply(ctx context.Context, request replyRequest, send func(any)) error {
	g, err := request.game()
	if err != nil {
		return err
	}
	if request.Nodes < 1 {
		return input.Errorf("the engine needs at least one node a move, and is given %d", request.Nodes)
	}
	if g.Result() != rules.Ongoing {
		return input.Errorf("the engine has no move: the game has ended by %s", g.Termination())
	}
	limits := engine.Limits{Nodes: request.Nodes, Time: s.options.SearchTime}
	if g.Plies() < variedPlies && g.Start().SFEN() == rules.StartSFEN {
		limits.Lines, limits.Margin = maxLines, variedMargin
	}
	var move rules.Move
	err = s.engines.withEngine(ctx, func(e *engine.Engine) {
		e.NewGame() // hash entries from an analysis would make it stronger than asked
		lines := e.Search(ctx, g, limits).Lines
		move = lines[rand.IntN(len(lines))].Moves[0]
	})
	if err != nil {
		return err
	}
	frame, err := board.Play(g, move)
	if err == nil {
		send(frame)
	}
	return err
}
