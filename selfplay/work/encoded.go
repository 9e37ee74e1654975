package work

import (
	"context"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"sync"
)

// A verifier is an output that can check itself; see Kind.
type verifier[S, In any] interface {
	Verify(settings S, input In) error
}

// gameCounter is an input that asks for games. A cluster's progress counts those, not tasks.
type gameCounter interface{ Games() int }

// encodedJob is a job of a Kind as a Runner sees it, with inputs and outputs as bytes.
type encodedJob[S, In, Out any] struct {
	kind     *Kind[S, In, Out]
	settings S
}

func (j encodedJob[S, In, Out]) Kind() string { return j.kind.name }

func (j encodedJob[S, In, Out]) Encode() ([]byte, Files, error) {
	return encodeSettings(j.kind.version, j.settings)
}

func (j encodedJob[S, In, Out]) NewWorker() (Worker, error) {
	do, err := j.kind.start(j.settings)
	return func(ctx context.Context, task Task) ([]byte, error) {
		var input In
		if err := unmarshal(task.Input, &input); err != nil {
			return nil, err
		}
		output, err := do(ctx, input)
		if err != nil {
			return nil, err
		}
		if m, ok := any(output).(encoding.BinaryMarshaler); ok {
			return m.MarshalBinary()
		}
		return json.Marshal(output)
	}, err
}

// run is Kind.Stream for a runner that takes bytes.
func (j encodedJob[S, In, Out]) run(ctx context.Context, runner Runner, inputs func(context.Context) iter.Seq2[int, In], deliver func(int, In, Out) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	tasks := func(ctx context.Context) iter.Seq[Task] {
		return func(yield func(Task) bool) {
			for number, input := range inputs(ctx) {
				text, err := json.Marshal(input)
				if err != nil {
					fail(err)
					return
				}
				task := Task{Number: number, Input: text, typed: input}
				if counter, ok := task.typed.(gameCounter); ok {
					task.Games = counter.Games()
				}
				if !yield(task) {
					return
				}
			}
		}
	}
	var (
		mu    sync.Mutex
		fatal error
	)
	return runner.Run(ctx, j, tasks, func(task Task, result []byte) error {
		input := task.typed.(In)
		output, err := j.readOutput(input, result)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrBadResult, err)
		}
		mu.Lock()
		defer mu.Unlock()
		if fatal != nil {
			return fatal
		}
		if err = deliver(task.Number, input, output); !errors.Is(err, ErrBadResult) {
			fatal = err
		}
		return err
	})
}

func (j encodedJob[S, In, Out]) readOutput(input In, result []byte) (output Out, err error) {
	if u, ok := any(&output).(encoding.BinaryUnmarshaler); ok {
		err = u.UnmarshalBinary(result)
	} else {
		err = unmarshal(result, &output)
	}
	if v, ok := any(&output).(verifier[S, In]); ok && err == nil {
		err = v.Verify(j.settings, input)
	}
	return output, err
}
