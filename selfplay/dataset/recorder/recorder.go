// Package recorder gathers games that finish in any order into a dataset's shards.
package recorder

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// checkpoint is how long finished games wait for the rest of their shard before
// they are stored anyway. It bounds the games lost to a kill on a slow machine,
// and has no effect on the finished files.
const checkpoint = 40 * time.Second

// Recorder stores the games that a plan found missing. Its caller must call Flush at the end.
type Recorder struct {
	// Plan is what the dataset lacked when the recorder was made.
	Plan   dataset.Plan
	writer *dataset.Writer
	open   map[int]*partialShard // by index in Plan.Missing
	// Whole ranges are stored in the background, since one core could not keep up
	// with a large cluster. failed is set once that has gone wrong.
	storing errgroup.Group
	failed  atomic.Bool
}

// partialShard is a missing range with some of its games.
type partialShard struct {
	games  []dataset.Game
	have   []bool
	ready  int // games before the first gap
	stored int
	since  time.Time // of the first game, or the last checkpoint
}

// New plans for the writer's dataset to hold the given number of games. It warns of damaged shards.
func New(ctx context.Context, writer *dataset.Writer, games int, report progress.Reporter) (*Recorder, error) {
	plan, err := writer.Plan(ctx, games)
	if err != nil {
		return nil, err
	}
	for _, damage := range plan.Damaged {
		report.Warnf("%s; playing its games again", damage)
	}
	r := &Recorder{Plan: plan, writer: writer, open: map[int]*partialShard{}}
	r.storing.SetLimit(runtime.GOMAXPROCS(0) + 1) // one more waits for the disk
	return r, nil
}

// find returns the index of the missing range that holds a game.
func (r *Recorder) find(index int) (int, bool) {
	return slices.BinarySearchFunc(r.Plan.Missing, index, func(in dataset.Range, index int) int {
		if index < in.First {
			return 1
		}
		return min(in.End()-1-index, 0)
	})
}

// Add takes a game, which must not come twice. It stores the game's range once that is whole.
func (r *Recorder) Add(game dataset.Game) error {
	if r.failed.Load() {
		return r.storing.Wait()
	}
	place, found := r.find(game.Index)
	if !found {
		return fmt.Errorf("game %d was played, but not asked for", game.Index)
	}
	span, d := r.Plan.Missing[place], r.open[place]
	if d == nil {
		d = &partialShard{games: make([]dataset.Game, span.Count), have: make([]bool, span.Count), since: time.Now()}
		r.open[place] = d
	}
	d.games[game.Index-span.First], d.have[game.Index-span.First] = game, true
	for d.ready < span.Count && d.have[d.ready] {
		d.ready++
	}
	switch {
	case d.ready == span.Count:
		delete(r.open, place)
		r.inBackground(func() error { return r.store(d) })
	case time.Since(d.since) >= checkpoint:
		return r.store(d)
	}
	return nil
}

// AddAll adds games. If encoded is not nil, it is their verified shard, which is stored as it is.
func (r *Recorder) AddAll(games []dataset.Game, encoded *dataset.Encoded) (err error) {
	if encoded != nil && encoded.Shard.Count == r.writer.Spec().ShardGames && !r.failed.Load() { // the dataset may have shards of another size
		r.inBackground(func() error { return r.writer.PutEncoded(encoded, games) })
		return nil
	}
	for i := 0; err == nil && i < len(games); i++ {
		err = r.Add(games[i])
	}
	return err
}

func (r *Recorder) inBackground(store func() error) {
	r.storing.Go(func() error {
		err := store()
		r.failed.CompareAndSwap(false, err != nil)
		return err
	})
}

func (r *Recorder) store(d *partialShard) error {
	if d.ready == d.stored {
		return nil
	}
	d.stored, d.since = d.ready, time.Now()
	return r.writer.Put(d.games[:d.ready])
}

// Flush returns once every whole range is stored, and of each other range the games before its first gap.
func (r *Recorder) Flush() error {
	err := r.storing.Wait()
	for _, d := range r.open {
		if err == nil {
			err = r.store(d)
		}
	}
	return err
}

// FirstError returns first, unless that is nil, or is only an interruption and
// second is a real error.
func FirstError(first, second error) error {
	if first == nil || second != nil && errors.Is(first, context.Canceled) {
		return second
	}
	return first
}
