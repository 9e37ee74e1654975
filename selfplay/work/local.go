package work

import (
	"context"
	"fmt"
	"runtime"
	"sync"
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

type finishedTask struct {
	task   Task
	result []byte
}

// Run implements Runner.
func (l Local) Run(ctx context.Context, job Job, tasks Tasks, deliver func(Task, []byte) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	workers := l.Workers
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	waiting, finished := make(chan Task, workers+lookahead), make(chan finishedTask, workers+lookahead)
	var running sync.WaitGroup
	running.Go(func() { feed(ctx, tasks, waiting) })
	for range workers {
		running.Go(func() {
			if err := doTasks(ctx, job, waiting, finished); err != nil {
				stop(err)
			}
		})
	}
	go func() {
		running.Wait()
		close(finished)
	}()
	var err error
	for f := range finished {
		if err == nil {
			if err = deliver(f.task, f.result); err != nil {
				stop(err)
			}
		}
	}
	if err != nil {
		return err
	}
	return context.Cause(ctx)
}

func feed(ctx context.Context, tasks Tasks, waiting chan<- Task) {
	defer close(waiting)
	for task := range tasks(ctx) {
		select {
		case waiting <- task:
		case <-ctx.Done():
			return
		}
	}
}

// doTasks makes its worker at the first task, so that an unused core takes no memory.
func doTasks(ctx context.Context, job Job, waiting <-chan Task, finished chan<- finishedTask) (err error) {
	var worker Worker
	for task := range waiting {
		if ctx.Err() != nil {
			break
		}
		if worker == nil {
			if worker, err = job.NewWorker(); err != nil {
				return err
			}
		}
		result, err := worker(ctx, task)
		if ctx.Err() != nil {
			break // the task may have been cut short
		}
		if err != nil {
			return fmt.Errorf("task %d: %w", task.Number, err)
		}
		finished <- finishedTask{task, result}
	}
	return nil
}
