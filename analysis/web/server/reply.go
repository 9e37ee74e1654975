package server

import (
	"context"

	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// At fixed nodes the engine would play every game alike. So it draws its first moves from
// among the good ones, until the chance of just these draws is at most 1 in enoughVariety.
// Openings are sharp and have many forced moves, so no fixed number of plies would ensure that.
const (
	enoughVariety = 50
	// varietyMargin is how far a good move may score below the best: 7.5 points of
	// winning chance, which a review does not yet call a mistake.
	varietyMargin = 600
	// varietyNodes is the least search that scores several moves.
	varietyNodes = 1000
)

type replyRequest struct {
	positionRequest
	Nodes int64 `json:"nodes"`
	// Variety is that of the game's last reply, or 0 before the first.
	Variety int `json:"variety"`
}

type replyResponse struct {
	Frame board.Frame `json:"frame"`
	// Variety is the product of the numbers of moves that the engine has drawn from.
	Variety int `json:"variety"`
}

// reply sends the engine's move.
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
	if request.Variety < enoughVariety {
		limits.Nodes, limits.Lines, limits.Margin = max(request.Nodes, varietyNodes), maxLines, varietyMargin
	}
	var move rules.Move
	variety := max(1, request.Variety)
	err = s.engines.withEngine(ctx, func(e *engine.Engine) {
		e.NewGame() // hash entries from an analysis would make it stronger than asked
		lines := e.Search(ctx, g, limits).Lines
		if best := lines[0].Score; max(best, -best) > eval.MaxScore {
			lines = lines[:1] // the margin means nothing between mates
		}
		move, variety = lines[s.draw(len(lines))].Moves[0], variety*len(lines)
	})
	if err != nil {
		return err
	}
	frame, err := board.Play(g, move)
	if err == nil {
		send(replyResponse{frame, variety})
	}
	return err
}
