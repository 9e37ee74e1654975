package selfplay

import (
	"context"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Gate lets several calls of PlayShard share a machine's cores.
type Gate interface {
	// Enter is called once for each game, and waits until it may begin.
	Enter(ctx context.Context) error
	// Leave is called when a game that was let in has ended.
	Leave()
}

// PlayShard plays a range within one shard, up to workers games at once, and
// returns it encoded, for a Runner on another machine to deliver. The gate may be nil.
func (j *Job) PlayShard(ctx context.Context, r dataset.Range, workers int, gate Gate) (Batch, error) {
	size := j.ShardGames()
	if r.First < 0 || r.Count < 1 || r.Count > size-r.First%size {
		return Batch{}, fmt.Errorf("%v are not within one shard of %d games", r, size)
	}
	var taken, nodes atomic.Int64
	games := make([]dataset.Game, r.Count)
	group, ctx := errgroup.WithContext(ctx)
	for range min(max(workers, 1), r.Count) {
		group.Go(func() error {
			runner := &gameRunner{job: j}
			defer runner.close()
			for i := int(taken.Add(1)) - 1; i < r.Count; i = int(taken.Add(1)) - 1 {
				s, err := runner.playGated(ctx, gate, r.First+i)
				if err != nil {
					return err
				}
				games[i] = s.record
				nodes.Add(s.nodes)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Batch{}, err
	}
	encoded, err := dataset.Encode(j.Spec(), games)
	return Batch{Encoded: encoded, Nodes: nodes.Load()}, err
}

func (g *gameRunner) playGated(ctx context.Context, gate Gate, index int) (*gameState, error) {
	if gate != nil {
		if err := gate.Enter(ctx); err != nil {
			return nil, err
		}
		defer gate.Leave()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return g.play(ctx, index)
}
