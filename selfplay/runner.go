package selfplay

import (
	"context"
	"iter"
	"runtime"
	"sync"

	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// Runner plays games, here or elsewhere.
type Runner interface {
	// Play plays the games in the ranges, none of which spans two shards, and
	// passes them to deliver in any order, from any goroutines. A game may come
	// twice. Ranges can be many and slow to come, so Play should take them only
	// a little ahead of the work.
	//
	// Play returns nil once all is delivered. It stops at an error of its own, of
	// ctx, or of deliver, and returns that; but if deliver's is a *dataset.Damage,
	// Play may have the range played again instead. Once it has returned, it uses
	// neither ranges nor deliver.
	Play(ctx context.Context, job *Job, ranges iter.Seq[dataset.Range], deliver func(Batch) error) error
}

// WorkRunner returns the runner of other work on the machines where r plays
// games. If r is nil or plays only games, that is this machine, with so many workers.
func WorkRunner(r Runner, workers int) work.Runner {
	if runner, ok := r.(work.Runner); ok {
		return runner
	}
	return work.Local{Workers: workers}
}

// Batch is finished games, in one of two forms.
type Batch struct {
	// Games are any games that were played in this process, or verified by the Runner.
	Games []dataset.Game
	// Encoded is the whole of one range, as Job.PlayShard gives it. The receiver
	// verifies it, and trusts nothing about it.
	Encoded *dataset.Encoded
	// Nodes is how many the games' searches visited.
	Nodes int64
	// Notes give the reasons for forfeits.
	Notes []string
}

const (
	// lookahead is how many games wait for a worker. It keeps the workers busy
	// while the feeding goroutine waits for a core, however quick the games are.
	lookahead = 64
	// backlog is how many finished games may wait while a shard is being stored.
	// Past that the workers wait too, which bounds memory.
	backlog = 1024
)

// Local is the Runner on this machine's cores. Its workers take single games in
// order, and deliver runs on the caller's goroutine, so that storing a shard
// holds up no worker. When ctx ends, it still delivers the games that had finished.
type Local struct {
	// Workers is how many games are played at once. Zero means one for each core.
	Workers int
}

// Play implements Runner.
func (l Local) Play(ctx context.Context, job *Job, ranges iter.Seq[dataset.Range], deliver func(Batch) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	workers := l.Workers
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	indices, finished := make(chan int, workers+lookahead), make(chan Batch, backlog)
	var running sync.WaitGroup
	running.Go(func() { feed(ctx, ranges, indices) })
	for range workers {
		running.Go(func() {
			if err := playGames(ctx, job, indices, finished); err != nil {
				stop(err)
			}
		})
	}
	go func() {
		running.Wait()
		close(finished)
	}()
	var err error
	for batch := range finished {
		if err == nil {
			if err = deliver(batch); err != nil {
				stop(err)
			}
		}
	}
	if err != nil {
		return err
	}
	return context.Cause(ctx)
}

// Run implements work.Runner, on as many cores as Play uses.
func (l Local) Run(ctx context.Context, job work.Job, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	return work.Local(l).Run(ctx, job, tasks, deliver)
}

func feed(ctx context.Context, ranges iter.Seq[dataset.Range], indices chan<- int) {
	defer close(indices)
	for r := range ranges {
		for index := r.First; index < r.End(); index++ {
			select {
			case indices <- index:
			case <-ctx.Done():
				return
			}
		}
	}
}

func playGames(ctx context.Context, job *Job, indices <-chan int, finished chan<- Batch) error {
	runner := &gameRunner{job: job}
	defer runner.close()
	for index := range indices {
		if ctx.Err() != nil {
			break
		}
		s, err := runner.play(ctx, index)
		if err != nil {
			return err
		}
		finished <- Batch{Games: []dataset.Game{s.record}, Nodes: s.nodes, Notes: s.notes}
	}
	return nil
}
