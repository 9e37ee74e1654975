package rescore

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// searchKind searches one game in each task.
var searchKind = work.NewKind("rescore", 1, settings.start)

type settings struct {
	Rules   rules.Rules
	Weights *eval.Weights
	Params  engine.Params
	Nodes   int64
}

// scores has an entry for each ply of a game from firstSearched on.
type scores struct {
	Scores []int16
	Depths []uint8
}

func (s settings) start() (work.Func[dataset.Game, scores], error) {
	if err := work.CheckNodes(s.Nodes, selfplay.MaxNodes); err != nil {
		return nil, err
	}
	e, err := engine.New(engine.Options{Weights: s.Weights, HashKB: engine.HashFor(s.Nodes), Params: s.Params})
	return func(ctx context.Context, stored dataset.Game) (scores, error) { return s.search(ctx, e, &stored) }, err
}

func (s settings) search(ctx context.Context, e *engine.Engine, stored *dataset.Game) (found scores, err error) {
	if err := dataset.Check(s.Rules, []dataset.Game{*stored}); err != nil {
		return found, err
	}
	start, err := rules.ParseSFEN(stored.Start, s.Rules)
	if err != nil {
		return found, err
	}
	e.NewGame()
	game, first := rules.NewGame(start), firstSearched(stored)
	for ply, m := range stored.Moves {
		if ply >= first {
			r := e.Search(ctx, game, engine.Limits{Nodes: s.Nodes})
			if err := ctx.Err(); err != nil {
				return found, err
			}
			found.Scores, found.Depths = append(found.Scores, int16(r.Lines[0].Score)), append(found.Depths, uint8(min(r.Depth, math.MaxUint8)))
		}
		if err := game.Play(m); err != nil {
			return found, err
		}
	}
	return found, nil
}

// firstSearched skips the leading plies that were not the engine's choice and
// have no score. No fit learns from those.
func firstSearched(g *dataset.Game) int {
	if scored := slices.IndexFunc(g.Scores, func(s int16) bool { return s != dataset.NoScore }); scored >= 0 {
		return min(scored, g.RandomPlies)
	}
	return g.RandomPlies
}

// Verify is called by package work for scores from another machine.
func (s scores) Verify(_ settings, g dataset.Game) error {
	if searched := len(g.Moves) - firstSearched(&g); len(s.Scores) != searched || len(s.Depths) != searched {
		return fmt.Errorf("it has %d scores and %d depths for %d plies", len(s.Scores), len(s.Depths), searched)
	}
	for _, score := range s.Scores {
		if score < -engine.Mate || score > engine.Mate {
			return fmt.Errorf("%d is no score", score)
		}
	}
	return nil
}
