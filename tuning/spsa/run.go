package spsa

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// saveInterval is the most play that a kill loses, beside the pairs in progress.
const saveInterval = 5 * time.Second

// run is the state of one call of Run.
type run struct {
	Options
	count  func(done, total int)
	folder *store.Folder
	spec   dataset.Spec
	began  []Parameter
	walk   *walk
	// results holds a digit for each pair counted, and early those that wait for an earlier pair.
	results []byte
	early   map[int]byte
	// ready holds the pairs whose values are settled. It has room for all that can be.
	ready chan task
	saved time.Time
}

// Run tunes the parameters, or goes on with the run in options.Out. With an error,
// the result is still that of the pairs counted until then, if any.
func Run(ctx context.Context, options Options) (result Result, err error) {
	options.fillDefaults()
	tuned, err := options.parameters()
	if err != nil {
		return result, err
	}
	// A folder made with faulty settings would refuse the corrected ones.
	if err := options.checkGames(ctx); err != nil {
		return result, err
	}
	folder, err := store.Claim(options.Out, "run of spsa", outputs...)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	r := &run{Options: options, folder: folder, count: options.Counter("spsa", "pairs"), early: map[int]byte{}, ready: make(chan task, options.Lag), saved: time.Now()}
	games, err := r.open(tuned)
	if err != nil {
		return result, err
	}
	r.Warn(games.Warnings()...)
	r.replay()
	if r.count(r.walk.done, r.Pairs); r.walk.done < r.Pairs {
		err = pairKind.Stream(ctx, r.Host, settings{games}, r.tasks(r.Pairs-r.walk.done), r.deliver)
	}
	if r.walk.done == 0 {
		return result, err
	}
	result, saveErr := r.save()
	return result, errors.Join(err, saveErr)
}

func (o *Options) checkGames(ctx context.Context) error {
	games, err := o.job()
	if err != nil {
		return err
	}
	return games.CheckOpenings(ctx)
}

// replay takes the walk through the stored results, and readies the pairs that follow them.
func (r *run) replay() {
	for pair := range r.Lag {
		r.prepare(pair)
	}
	for _, result := range r.results {
		r.advance(result)
	}
}

// advance moves the values by the next result, which settles those of one more pair.
func (r *run) advance(result byte) {
	r.walk.update(int(result) - '2')
	r.prepare(r.walk.done + r.Lag - 1)
}

func (r *run) prepare(pair int) {
	if len(r.results) <= pair && pair < r.Pairs {
		r.ready <- task{pair, r.walk.players(pair)}
	}
}

func (r *run) tasks(count int) func(context.Context) iter.Seq2[int, task] {
	return func(ctx context.Context) iter.Seq2[int, task] {
		return func(yield func(int, task) bool) {
			for range count {
				select {
				case t := <-r.ready:
					if !yield(t.Pair, t) {
						return
					}
				case <-ctx.Done():
					return
				}
			}
		}
	}
}

// deliver counts results in the order of their pairs.
func (r *run) deliver(pair int, _ task, halfPoints int) error {
	if halfPoints < 0 || halfPoints > 4 {
		return fmt.Errorf("%w: it is not the points of a pair", work.ErrBadResult)
	}
	r.early[pair] = '0' + byte(halfPoints)
	for next := r.early[r.walk.done]; next != 0; next = r.early[r.walk.done] {
		delete(r.early, r.walk.done)
		r.results = append(r.results, next)
		r.advance(next)
	}
	if r.count(r.walk.done, r.Pairs); time.Since(r.saved) < saveInterval {
		return nil
	}
	_, err := r.save()
	return err
}
