package match

import (
	"context"

	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Read counts the first pairs of the match that is stored in dir, and plays none. The
// result does not describe the players. OneStart is as [selfplay.Job.OneStart] returns it.
func Read(ctx context.Context, dir string, pairs int, oneStart bool) (Result, error) {
	d, err := dataset.Open(dir)
	if err != nil {
		return Result{}, err
	}
	t := newTally(nil, oneStart)
	err = d.Each(ctx, func(game *dataset.Game) error {
		if game.Index == t.games && game.Index < 2*pairs {
			t.add(game)
		}
		return nil
	})
	if err != nil || len(t.played) == 0 {
		return Result{}, err
	}
	stats, err := t.stats()
	return Result{
		Stats: stats, A: t.a, B: t.b, Games: 2 * len(t.played), Draws: t.draws, Terminations: t.terminations,
		Rules: d.Spec().Rules, Seed: d.Spec().Seed, Played: t.played,
	}, err
}
