package work

import (
	"cmp"
	"context"
	"iter"
	"sync/atomic"

	"github.com/onekingshogi/oneking/internal/input"
)

// Func does one task. It is called from one goroutine at a time, and may keep
// memory between tasks, such as an engine, but no result may depend on an earlier
// task. It should return soon after ctx ends, and what it returns then is discarded.
type Func[In, Out any] func(ctx context.Context, input In) (Out, error)

// Kind is a kind of job, whose tasks share settings S and each turn an In into an Out.
//
// Inputs and outputs travel between machines as JSON, so an input's unexported
// fields stay with the caller. Settings travel field by field, and all must be
// exported. A *eval.Weights or a []byte among them goes as a file, which each
// machine fetches once. On this machine's cores nothing is encoded.
//
// An Out may have a method Verify(S, In) error. It is called for each output from
// another machine, on several cores at once, and an error has the task done again.
// A large Out can implement encoding.BinaryMarshaler and its inverse, in place of JSON.
type Kind[S, In, Out any] struct {
	name    string
	version int
	start   func(S) (Func[In, Out], error)
}

// NewKind registers a kind, so that this program's workers take its jobs. Call it
// to initialise a package variable. Raise version whenever the same settings and
// input would give another output; changes of the engine and the solver need none.
//
// start is called once for each core that takes a task. Settings and inputs may
// come from another machine, so bad ones must give an error and not a panic.
func NewKind[S, In, Out any](name string, version int, start func(S) (Func[In, Out], error)) *Kind[S, In, Out] {
	k := &Kind[S, In, Out]{name, version, start}
	if decoders[name] != nil {
		panic("work: two kinds are called " + name)
	}
	decoders[name] = func(text []byte, fetch Fetch) (Job, error) {
		job := encodedJob[S, In, Out]{kind: k}
		err := decodeSettings(text, version, fetch, &job.settings)
		return job, err
	}
	return k
}

// Run does the tasks, which are numbered inputs such as slices.All gives. The numbers are
// the caller's, and name the tasks in messages.
//
// Each output goes to deliver until it is accepted, and never after. Outputs come in any
// order. Calls of deliver do not overlap each other, but they do overlap the reading of tasks.
//
// Run stops at the first error. The exception is one from deliver that wraps
// ErrBadResult: a runner with other machines then has the task done again.
func (k *Kind[S, In, Out]) Run(ctx context.Context, host Host, settings S, tasks iter.Seq2[int, In], deliver func(number int, input In, output Out) error) error {
	return k.Stream(ctx, host, settings, func(context.Context) iter.Seq2[int, In] { return tasks }, deliver)
}

// Stream is Run for tasks that wait for earlier outputs. The sequence must end when its context does.
func (k *Kind[S, In, Out]) Stream(ctx context.Context, host Host, settings S, tasks func(context.Context) iter.Seq2[int, In], deliver func(number int, input In, output Out) error) error {
	if local, ok := host.Runner.(Local); ok || host.Runner == nil {
		return runPool(ctx, cmp.Or(local.Workers, host.Workers), func() (Func[In, Out], error) { return k.start(settings) }, tasks, deliver)
	}
	return encodedJob[S, In, Out]{k, settings}.run(ctx, host.Runner, tasks, deliver)
}

// Rounds is Run for tasks that are chosen from all earlier outputs. It calls next
// once every output of the last round is accepted, and ends when next returns no input
// or fails. A task's number is its index in its round. Calls of next and deliver never overlap.
func (k *Kind[S, In, Out]) Rounds(ctx context.Context, host Host, settings S, next func() ([]In, error), deliver func(index int, input In, output Out) error) error {
	var (
		undelivered atomic.Int64
		roundOver   = make(chan struct{}, 1)
		nextErr     error
	)
	tasks := func(ctx context.Context) iter.Seq2[int, In] {
		return func(yield func(int, In) bool) {
			for ctx.Err() == nil {
				var round []In
				if round, nextErr = next(); nextErr != nil || len(round) == 0 {
					return
				}
				undelivered.Store(int64(len(round)))
				for i, input := range round {
					if !yield(i, input) {
						return
					}
				}
				select {
				case <-roundOver:
				case <-ctx.Done():
				}
			}
		}
	}
	err := k.Stream(ctx, host, settings, tasks, func(index int, input In, output Out) error {
		err := deliver(index, input, output)
		if err == nil && undelivered.Add(-1) == 0 {
			roundOver <- struct{}{}
		}
		return err
	})
	if nextErr != nil {
		return nextErr
	}
	return err
}

// CheckNodes is for a start function whose settings have a limit of nodes.
func CheckNodes(nodes, most int64) error {
	if nodes < 1 || nodes > most {
		return input.Errorf("nodes is %d: give 1 to %d", nodes, most)
	}
	return nil
}
