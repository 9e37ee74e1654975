package problems

import (
	"context"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
	"github.com/onekingshogi/oneking/selfplay/work"
)

const solverMemoryMB = 32

// miningKind turns a game into a problem, or into nil.
var miningKind = work.NewKind("problems", 2, settings.start)

// settings is all that decides which problem a game gives.
type settings struct {
	Rules rules.Rules `json:"rules"`
	Nodes int64       `json:"nodes"`
}

// request is a game to mine.
type request struct {
	// Game is a POSITION.
	Game string `json:"game"`
	// Unproved, if not nil, is the game's problem in checkpoint.Unproved. It is the result if it passes.
	Unproved *Problem `json:"unproved"`
}

func (s settings) start() (work.Func[request, *Problem], error) {
	if err := work.CheckNodes(s.Nodes, MaxNodes); err != nil {
		return nil, err
	}
	prover, err := solver.New(solverMemoryMB)
	return func(ctx context.Context, r request) (*Problem, error) {
		j := judge{ctx, prover, s.Nodes}
		if r.Unproved != nil {
			if earlier, err := r.Unproved.study(s.Rules); err == nil && j.lacksQuietWin(earlier) {
				return r.Unproved, nil
			}
		}
		g, err := rules.ParseGame(r.Game, s.Rules)
		if err != nil {
			return nil, err
		}
		return j.compose(g), nil
	}, err
}
