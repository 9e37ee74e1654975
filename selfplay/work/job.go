package work

import (
	"context"
	"errors"
	"fmt"
	"iter"
)

// Job is what a series of tasks have in common. It must be safe for concurrent use.
type Job interface {
	// Kind returns the name under which the job's decoder is registered.
	Kind() string
	// Encode returns the job as a short JSON text, and the files that the text
	// refers to. Jobs of one kind with the same text give the same results.
	Encode() (text []byte, files Files, err error)
	// NewWorker returns a worker for one goroutine at a time.
	NewWorker() (Worker, error)
}

// Worker does one task. It may keep memory between tasks, such as an engine and
// its hash table, but no result may depend on an earlier task. It should return
// soon after ctx ends, and what it returns then is discarded. The input may
// come from another machine, so bad input must give an error and not a panic.
type Worker func(ctx context.Context, task Task) (result []byte, err error)

// Task is one unit of work for one core.
type Task struct {
	// Number is the caller's name for the task. Messages about a fault give it.
	Number int
	// Input must not change until the task's result is delivered.
	Input []byte
	// Games is how many games the task plays, from game Number on, if it is a range of them.
	Games int

	typed any // the input before it was encoded
}

// String names the task in messages.
func (t Task) String() string {
	switch t.Games {
	case 0:
		return fmt.Sprint("task ", t.Number)
	case 1:
		return fmt.Sprint("game ", t.Number)
	}
	return fmt.Sprintf("games %d to %d", t.Number, t.Number+t.Games-1)
}

// Tasks returns the tasks of one run. The sequence may block until earlier
// results are delivered, and must then end when ctx does.
type Tasks func(ctx context.Context) iter.Seq[Task]

// ErrBadResult is wrapped by the error with which deliver rejects a result.
var ErrBadResult = errors.New("bad result")

// Runner does tasks, on this machine or on others.
type Runner interface {
	// Run does the tasks, and passes each result to deliver until it is accepted,
	// and never after. Results come in any order. Calls of deliver do not overlap
	// each other, but they do overlap the sequence of tasks. Run reads that only a
	// little ahead, and never waits for it before doing the tasks that it has.
	//
	// Run returns nil once every result is accepted. It stops at an error of its
	// own, of ctx or of deliver, and returns that. The exception is an error that
	// wraps ErrBadResult: a runner with other machines has the task done again.
	// Once Run has returned, it uses neither tasks nor deliver.
	Run(ctx context.Context, job Job, tasks Tasks, deliver func(Task, []byte) error) error
}
