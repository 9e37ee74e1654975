package dataset

import (
	"context"
	"slices"

	"github.com/onekingshogi/oneking/internal/input"
)

// A Plan says what a dataset lacks.
type Plan struct {
	// Missing has the games to play, in order. No range spans two shards, so each can be
	// passed to Put whole. Every damaged shard is included in full, even one beyond the
	// games that were asked for.
	Missing []Range
	// Damaged is for telling the user why some games are played again.
	Damaged []Damage
	// Have counts the games asked for that are already there, and sound.
	Have int
}

// Plan checks the hash of every stored file, and returns what must be Put for
// the dataset to hold games 0 to games-1. Games beyond those are kept.
func (w *Writer) Plan(ctx context.Context, games int) (Plan, error) {
	size := w.state.Spec.ShardGames
	if games < 0 || games > size*MaxShards {
		return Plan{}, input.Errorf("%s cannot hold %d games: with these settings the limit is %d", w.dir, games, size*MaxShards)
	}
	damages, err := w.Dataset().checkHashes(ctx, 0)
	if err != nil {
		return Plan{}, err
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	plan := Plan{Damaged: slices.Concat(w.state.badLines, damages)}
	last := games
	for _, damage := range damages {
		w.damaged[damage.First/size] = true
		last = max(last, damage.End())
	}
	for first := 0; first < last; first += size {
		want, have := min(size, max(games-first, 0)), w.state.shards[first/size].Count
		if w.damaged[first/size] {
			want, have = max(want, have), 0
		}
		plan.Have += min(have, want)
		if have < want {
			plan.Missing = append(plan.Missing, Range{first + have, want - have})
		}
	}
	return plan, nil
}
