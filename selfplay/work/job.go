package work

import (
	"context"
	"errors"
	"fmt"
	"iter"
)

// Job is a Kind with its settings, as a Runner sees it. It is safe for concurrent use.
type Job interface {
	// Kind returns the kind's name, which Decode needs.
	Kind() string
	// Encode returns the job as a short JSON text, and the files that the text
	// refers to. Jobs of one kind with the same text give the same results.
	Encode() (text []byte, files Files, err error)
	// NewWorker returns a worker for one goroutine at a time.
	NewWorker() (Worker, error)
}

// Worker is a Func whose input and output are encoded.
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

// Runner does tasks, on this machine or on others. Callers use it through a Kind.
type Runner interface {
	// Run does the tasks, and passes each with its result to deliver until that accepts
	// it, and never after. Results come in any order, and from any goroutines. Run reads
	// tasks only a little ahead, and never waits for more before doing those that it has.
	//
	// Run returns nil once every result is accepted. It stops at an error of its
	// own, of ctx or of deliver, and returns that. The exception is an error that
	// wraps ErrBadResult: a runner with other machines has the task done again.
	// Once Run has returned, it uses neither tasks nor deliver.
	Run(ctx context.Context, job Job, tasks Tasks, deliver func(Task, []byte) error) error
}
