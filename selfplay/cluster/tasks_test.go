package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/work"
)

type repetition struct {
	Text  string
	Times int
}

// repeat is a kind of job whose output is its file, and then a text several times.
var repeat = work.NewKind("repeat", 1, func(file []byte) (work.Func[repetition, string], error) {
	return func(_ context.Context, r repetition) (string, error) {
		if r.Times < 0 {
			return "", errors.New("the count is negative")
		}
		return string(file) + strings.Repeat(r.Text, r.Times), nil
	}, nil
})

// runRounds runs a job of three rounds, whose inputs and outputs are of every size
// from empty to several chunks. It calls between before the second round.
func (s *testCoordinator) runRounds(t *testing.T, file []byte, between func()) error {
	inputs := []repetition{{"", 0}, {"a", 1}, {"b", maxInline}, {strings.Repeat("c", maxInline), 2}}
	const rounds = 3
	begun, delivered := 0, make([]int, len(inputs))
	next := func() ([]repetition, error) {
		if slices.Min(delivered) != begun || slices.Max(delivered) != begun {
			return nil, fmt.Errorf("the tasks were delivered %v times in %d rounds", delivered, begun)
		}
		if begun++; begun > rounds {
			return nil, nil
		} else if begun == 2 {
			between()
		}
		return inputs, nil
	}
	return repeat.Rounds(t.Context(), work.Host{Runner: s}, file, next, func(i int, r repetition, output string) error {
		if delivered[i]++; output != string(file)+strings.Repeat(r.Text, r.Times) {
			return fmt.Errorf("task %d has a wrong output, of %d bytes", i, len(output))
		}
		return nil
	})
}

func (s *testCoordinator) beginRounds(t *testing.T, file []byte, between func()) (wait func() error) {
	return background(t, &s.log, func() error { return s.runRounds(t, file, between) })
}

func (s *testCoordinator) wantRoundsDone(t *testing.T, between func()) {
	t.Helper()
	if err := s.beginRounds(t, []byte("file"), between)(); err != nil {
		t.Fatalf("%v; the log is:\n%v", err, &s.log)
	}
}

func TestTasksRunInRoundsBesideGames(t *testing.T) {
	t.Parallel()
	s, out := startCoordinator(t, Options{Cores: 2}), t.TempDir()
	startWorker(t, Access{URL: s.url}, doTask)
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
	err := repeat.Run(t.Context(), work.Host{Runner: s}, nil, maps.All(map[int]repetition{7: {}}), func(int, repetition, string) error {
		if deliveries++; deliveries == 1 {
			return fmt.Errorf("%w: too short", work.ErrBadResult)
		}
		return nil
	})
	if err != nil || deliveries != 2 || !strings.Contains(s.String(), "task 7 failed on worker here, and will be sent out again: bad result: too short") {
		t.Errorf("got %v after %d deliveries; the log is:\n%v", err, deliveries, &s.log)
	}
}

func TestTasksStopAtAnError(t *testing.T) {
	t.Parallel()
	s := startCoordinator(t, Options{Cores: 2, Heartbeat: quickBeat})
	for want, inputs := range map[string][]repetition{
		"the disk is full": make([]repetition, 20),
		"task 0 failed on every worker, last on here: the count is negative": {{Times: -1}},
	} {
		deliveries := 0
		err := repeat.Run(t.Context(), work.Host{Runner: s}, nil, slices.All(inputs), func(int, repetition, string) error {
			deliveries++
			return errors.New("the disk is full")
		})
		if err == nil || !strings.Contains(err.Error(), want) || deliveries > 1 {
			t.Errorf("got %v after %d deliveries, want %s", err, deliveries, want)
		}
		s.wantNothingLeft(t)
	}
}

type unregistered struct{ work.Job }

func (unregistered) Kind() string                        { return "unregistered" }
func (unregistered) Encode() ([]byte, work.Files, error) { return nil, nil, nil }

func TestAJobThatNoWorkerCouldTakeIsRefused(t *testing.T) {
	t.Parallel()
	if err := startCoordinator(t, Options{}).Run(t.Context(), unregistered{}, nil, nil); err == nil || !strings.Contains(err.Error(), "workers could not take") {
		t.Errorf("got %v", err)
	}
}

// Quick games go in tasks of several, which a worker fetches ahead.
func TestQuickGamesComeAsALocalRunsDo(t *testing.T) {
	t.Parallel()
	s, o := startCoordinator(t, Options{Cores: 2}), smallJob(t.TempDir())
	o.Nodes, o.Games = 50, 200
	tasks := s.monitor("oneking.*.tasks")
	startWorker(t, Access{URL: s.url}, doTask)
	if err := s.begin(t, o)(); err != nil || s.gamesTaken() != o.Games {
		t.Errorf("got %v, and %v", err, s.Totals())
	}
	tasks.await(t, `"number":15,"games":15`)
	wantFiles(t, o.Out, playedLocally(o))
}
