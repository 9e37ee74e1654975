package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/work"
)

const repeatKind = "repeat"

// repeat is a job whose result is its file, and then the task's input as often as the task's number.
type repeat struct{ file []byte }

type repeatText struct {
	File string `json:"file"`
}

func init() {
	work.Register(repeatKind, func(text []byte, fetch work.Fetch) (work.Job, error) {
		var r repeatText
		if err := work.Unmarshal(text, &r); err != nil {
			return nil, err
		}
		file, err := fetch(r.File)
		return repeat{file}, err
	})
}

func (repeat) Kind() string { return repeatKind }

func (r repeat) Encode() ([]byte, work.Files, error) {
	files := work.Files{}
	text, err := json.Marshal(repeatText{files.Add(r.file)})
	return text, files, err
}

func (r repeat) NewWorker() (work.Worker, error) {
	return func(_ context.Context, task work.Task) ([]byte, error) {
		if task.Number < 0 {
			return nil, errors.New("the count is negative")
		}
		return r.result(task), nil
	}, nil
}

func (r repeat) result(task work.Task) []byte {
	return append(bytes.Clone(r.file), bytes.Repeat(task.Input, task.Number)...)
}

// listed gives the tasks as a work.Runner takes them.
func listed(tasks ...work.Task) work.Tasks {
	return func(context.Context) iter.Seq[work.Task] {
		return func(yield func(work.Task) bool) {
			for _, task := range tasks {
				if !yield(task) {
					return
				}
			}
		}
	}
}

// runRounds runs a job of three rounds, whose inputs and results are of every size
// from empty to several chunks. It calls between before the second round.
func (s *testCoordinator) runRounds(t *testing.T, job repeat, between func()) error {
	inputs := [][]byte{nil, []byte("a"), bytes.Repeat([]byte("b"), maxInline), bytes.Repeat([]byte("c"), maxChunk+1)}
	const rounds = 3
	begun, delivered := 0, make([]int, len(inputs))
	next := func() (tasks []work.Task, _ error) {
		for number, input := range inputs {
			if delivered[number] != begun {
				return nil, fmt.Errorf("task %d was delivered %d times in %d rounds", number, delivered[number], begun)
			}
			tasks = append(tasks, work.Task{Number: number, Input: input})
		}
		if begun++; begun > rounds {
			return nil, nil
		} else if begun == 2 {
			between()
		}
		return tasks, nil
	}
	return work.Rounds(t.Context(), s, job, next, func(task work.Task, result []byte) error {
		if delivered[task.Number]++; !bytes.Equal(result, job.result(task)) {
			return fmt.Errorf("task %d has a wrong result, of %d bytes", task.Number, len(result))
		}
		return nil
	})
}

func (s *testCoordinator) beginRounds(t *testing.T, job repeat, between func()) (wait func() error) {
	return background(t, &s.log, func() error { return s.runRounds(t, job, between) })
}

func (s *testCoordinator) wantRoundsDone(t *testing.T, between func()) {
	t.Helper()
	if err := s.beginRounds(t, repeat{[]byte("file")}, between)(); err != nil {
		t.Fatalf("%v; the log is:\n%v", err, &s.log)
	}
}

func TestTasksRunInRoundsBesideGames(t *testing.T) {
	t.Parallel()
	s, out := startCoordinator(t, Options{Cores: 2}), t.TempDir()
	startWorker(t, Access{URL: s.url}, playShard)
	games := s.begin(t, smallJob(out))
	s.wantRoundsDone(t, func() {})
	s.finish(t, games, out)
	tasks := 0
	for _, n := range s.Totals().Tasks {
		tasks += n
	}
	if totals := s.Totals(); tasks != 12 || s.gamesTaken() != allGames || !strings.Contains(totals.String(), "; tasks by worker: ") {
		t.Errorf("got %v", totals)
	}
}

func TestRejectedTaskIsDoneAgain(t *testing.T) {
	t.Parallel()
	s, deliveries := startCoordinator(t, Options{Cores: 1}), 0
	err := s.Run(t.Context(), repeat{}, listed(work.Task{Number: 7}), func(work.Task, []byte) error {
		if deliveries++; deliveries == 1 {
			return fmt.Errorf("%w: too short", work.ErrBadResult)
		}
		return nil
	})
	if err != nil || deliveries != 2 || !strings.Contains(s.String(), "task 7 failed on worker here, and will be sent out again: bad result: too short") {
		t.Errorf("got %v after %d deliveries; the log is:\n%v", err, deliveries, &s.log)
	}
}

type unregistered struct{ repeat }

func (unregistered) Kind() string { return "unregistered" }

func TestTasksStopAtAnError(t *testing.T) {
	t.Parallel()
	s := startCoordinator(t, Options{Cores: 2, Heartbeat: quickBeat})
	for want, c := range map[string]struct {
		job   work.Job
		tasks work.Tasks
	}{
		"the disk is full": {repeat{}, listed(make([]work.Task, 20)...)},
		"task -1 failed on every worker, last on here: the count is negative": {repeat{}, listed(work.Task{Number: -1})},
		"workers could not take this job":                                     {unregistered{}, listed(work.Task{})},
	} {
		deliveries := 0
		err := s.Run(t.Context(), c.job, c.tasks, func(work.Task, []byte) error {
			deliveries++
			return errors.New("the disk is full")
		})
		if err == nil || !strings.Contains(err.Error(), want) || deliveries > 1 {
			t.Errorf("got %v after %d deliveries, want %s", err, deliveries, want)
		}
		s.wantNothingLeft(t)
	}
}
