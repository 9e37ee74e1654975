package work

import (
	"context"
	"iter"
	"sync"

	"github.com/onekingshogi/oneking/internal/cores"
)

// lookahead is how many tasks may wait for a worker, and how many results for
// deliver. It keeps the workers busy while the other goroutines wait for a core.
const lookahead = 64

// Local is the Runner on this machine's cores. It calls deliver on the caller's
// goroutine. When ctx ends, it still delivers the results that were complete.
// A rejected result ends the run, since doing the task again would repeat it.
type Local struct {
	// Workers is how many tasks are done at once. Zero means one for each core.
	Workers int
}

// Run implements Runner. A Kind does not need it, but a Runner that wraps Local does.
func (l Local) Run(ctx context.Context, job Job, tasks Tasks, deliver func(Task, []byte) error) error {
	start := func() (Func[Task, []byte], error) {
		worker, err := job.NewWorker()
		return Func[Task, []byte](worker), err
	}
	numbered := func(ctx context.Context) iter.Seq2[int, Task] {
		return func(yield func(int, Task) bool) {
			tasks(ctx)(func(task Task) bool { return yield(task.Number, task) })
		}
	}
	return runPool(ctx, l.Workers, start, numbered, func(_ int, task Task, result []byte) error { return deliver(task, result) })
}

// poolTask is a task on its way to a worker, or back.
type poolTask[In, Out any] struct {
	number int
	input  In
	output Out
}

func runPool[In, Out any](ctx context.Context, workers int, start func() (Func[In, Out], error),
	tasks func(context.Context) iter.Seq2[int, In], deliver func(int, In, Out) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	workers = cores.Count(workers)
	waiting, finished := make(chan poolTask[In, Out], workers+lookahead), make(chan poolTask[In, Out], workers+lookahead)
	var running sync.WaitGroup
	running.Go(func() {
		defer close(waiting)
		for number, input := range tasks(ctx) {
			select {
			case waiting <- poolTask[In, Out]{number: number, input: input}:
			case <-ctx.Done():
				return
			}
		}
	})
	for range workers {
		running.Go(func() {
			if err := doTasks(ctx, start, waiting, finished); err != nil {
				stop(err)
			}
		})
	}
	go func() {
		running.Wait()
		close(finished)
	}()
	var err error
	for task := range finished {
		if err == nil {
			if err = deliver(task.number, task.input, task.output); err != nil {
				stop(err)
			}
		}
	}
	if err != nil {
		return err
	}
	return context.Cause(ctx)
}

// doTasks starts its worker at the first task, so that an unused core takes no memory.
func doTasks[In, Out any](ctx context.Context, start func() (Func[In, Out], error), waiting <-chan poolTask[In, Out], finished chan<- poolTask[In, Out]) (err error) {
	var do Func[In, Out]
	for task := range waiting {
		if ctx.Err() != nil {
			break
		}
		if do == nil {
			if do, err = start(); err != nil {
				return err
			}
		}
		task.output, err = do(ctx, task.input)
		if ctx.Err() != nil {
			break // the task may have been cut short
		}
		if err != nil {
			return err
		}
		finished <- task
	}
	return nil
}
