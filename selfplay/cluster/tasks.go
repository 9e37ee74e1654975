package cluster

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// Run implements work.Runner, with the fault handling of Play. Each task is a
// batch of its own, so it should take much longer than a round trip to the
// server. A task's input, and its result, may have up to 256 MiB.
func (c *Coordinator) Run(ctx context.Context, job work.Job, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	text, files, err := job.Encode()
	if err != nil {
		return err
	}
	// If this build refuses its own job, so would every worker, and the job would wait for ever.
	if _, err := work.Decode(job.Kind(), text, func(hash string) ([]byte, error) { return files[hash], nil }); err != nil {
		return fmt.Errorf("workers could not take this job: %w", err)
	}
	results := &taskResults{deliver: deliver}
	return c.dispatch(ctx, encodedJob{job.Kind(), text, files, func(ctx context.Context, _ func() int) iter.Seq[batch] {
		return func(yield func(batch) bool) {
			for task := range tasks(ctx) {
				if !yield(batch{
					name: fmt.Sprintf("task %d", task.Number), first: task.Number, count: 1, input: task.Input, maxOutput: maxObject,
					deliver: func(output []byte) error { return results.accept(task, output) },
				}) {
					return
				}
			}
		}
	}})
}

// taskResults calls deliver as work.Runner promises: one call at a time, and none after a fatal error.
type taskResults struct {
	deliver func(work.Task, []byte) error

	mu    sync.Mutex
	fatal error
}

func (r *taskResults) accept(task work.Task, output []byte) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.fatal != nil {
		return r.fatal
	}
	err := r.deliver(task, output)
	if errors.Is(err, work.ErrBadResult) {
		return rejection{err}
	}
	r.fatal = err
	return err
}

// tasksExecutor does each task on one core. It keeps the job's workers, and so their memory, between tasks.
func tasksExecutor(job work.Job, cores int) executor {
	idle := make(chan work.Worker, cores) // the gate lets no more exist
	return func(ctx context.Context, number, _ int, input []byte, gate selfplay.Gate) (output []byte, err error) {
		if err := gate.Enter(ctx); err != nil {
			return nil, err
		}
		defer gate.Leave()
		var do work.Worker
		select {
		case do = <-idle:
		default:
			if do, err = job.NewWorker(); err != nil {
				return nil, err
			}
		}
		if output, err = do(ctx, work.Task{Number: number, Input: input}); err == nil {
			idle <- do
		}
		return output, err
	}
}
