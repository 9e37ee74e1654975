// Package recorder gathers games that finish in any order into a dataset's shards.
package recorder

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// checkpoint is how long finished games wait for the rest of their shard before
// they are stored anyway. It bounds the games lost to a kill on a slow machine,
// and has no effect on the finished files.
const checkpoint = 40 * time.Second

// Seed returns the seed that was given, or else that of the dataset in dir, or
// else drawn.
func Seed(dir string, given *uint64, drawn uint64) (uint64, error) {
	if given != nil {
		return *given, nil
	}
	if dir == "" {
		return drawn, nil
	}
	spec, found, err := dataset.RecordedSpec(dir)
	if !found {
		return drawn, err
	}
	return spec.Seed, nil
}

// Recorder stores the games that a plan found missing. It is safe for concurrent use.
type Recorder struct {
	// Plan is what the dataset lacked when the recorder was made.
	Plan   dataset.Plan
	writer *dataset.Writer

	mu       sync.Mutex
	open     map[int]*partialShard // by index in Plan.Missing
	finished []bool                // likewise
}

// partialShard is a missing range with some of its games.
type partialShard struct {
	games  []dataset.Game
	have   []bool
	ready  int // games before the first gap
	stored int
	since  time.Time // of the first game, or the last checkpoint
}

// New plans for the writer's dataset to hold the given number of games. It reports damaged shards to note.
func New(ctx context.Context, writer *dataset.Writer, games int, note func(string)) (*Recorder, error) {
	plan, err := writer.Plan(ctx, games)
	if err != nil {
		return nil, err
	}
	for _, damage := range plan.Damaged {
		note(fmt.Sprintf("%s; playing its games again", damage))
	}
	return &Recorder{Plan: plan, writer: writer, open: map[int]*partialShard{}, finished: make([]bool, len(plan.Missing))}, nil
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

// Add takes a game, and reports whether it is new. It stores the game's range
// once that is whole.
func (r *Recorder) Add(game dataset.Game) (bool, error) {
	place, found := r.find(game.Index)
	if !found {
		return false, fmt.Errorf("game %d was played, but not asked for", game.Index)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.finished[place] {
		return false, nil
	}
	span, d := r.Plan.Missing[place], r.open[place]
	if d == nil {
		d = &partialShard{games: make([]dataset.Game, span.Count), have: make([]bool, span.Count), since: time.Now()}
		r.open[place] = d
	}
	if !d.add(game.Index-span.First, game) {
		return false, nil
	}
	if d.ready == span.Count {
		delete(r.open, place)
		r.finished[place] = true
	} else if time.Since(d.since) < checkpoint {
		return true, nil
	}
	return true, r.store(d)
}

func (d *partialShard) add(at int, game dataset.Game) bool {
	if d.have[at] {
		return false
	}
	d.games[at], d.have[at] = game, true
	for d.ready < len(d.have) && d.have[d.ready] {
		d.ready++
	}
	return true
}

func (r *Recorder) store(d *partialShard) error {
	if d.ready == d.stored {
		return nil
	}
	d.stored, d.since = d.ready, time.Now()
	return r.writer.Put(d.games[:d.ready])
}

// AddEncoded verifies and stores the whole of a missing range, and returns its
// games unless they were there already.
func (r *Recorder) AddEncoded(e *dataset.Encoded) ([]dataset.Game, error) {
	place, found := r.find(e.Shard.First)
	if !found || r.Plan.Missing[place] != e.Shard.Range {
		return nil, &dataset.Damage{Range: e.Shard.Range, Path: "a worker's shard", Cause: "those games were not asked for"}
	}
	games, err := r.writer.PutEncoded(e)
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil || r.finished[place] {
		return nil, err
	}
	delete(r.open, place)
	r.finished[place] = true
	return games, nil
}

// Flush stores, of each unfinished range, the games before its first gap.
func (r *Recorder) Flush() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, d := range r.open {
		if err := r.store(d); err != nil {
			return err
		}
	}
	return nil
}

// FirstError returns first, unless that is nil, or is only an interruption and
// second is a real error.
func FirstError(first, second error) error {
	if first == nil || second != nil && errors.Is(first, context.Canceled) {
		return second
	}
	return first
}
