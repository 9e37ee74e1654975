package spsa

import (
	"context"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// pairKind plays the pairs of a match, each with its own parameters. An output is the first side's half points.
var pairKind = work.NewKind("spsa", 1, settings.start)

type settings struct{ Games *selfplay.Job }

type task struct {
	Pair  int
	Sides [2]engine.Params
}

func (s settings) start() (work.Func[task, int], error) {
	return func(ctx context.Context, t task) (int, error) {
		return s.Games.PlayPair(ctx, t.Pair, t.Sides[0], t.Sides[1])
	}, nil
}
