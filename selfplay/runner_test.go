package selfplay

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
	"github.com/onekingshogi/oneking/selfplay/work/worktest"
)

// interrupting is a Runner that is interrupted after so many games.
type interrupting struct {
	after     int
	interrupt func()
}

func (r interrupting) Run(ctx context.Context, job work.Job, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	return work.Local{Workers: 1}.Run(ctx, job, tasks, func(task work.Task, result []byte) error {
		if task.Number >= r.after {
			r.interrupt()
			return ctx.Err()
		}
		return deliver(task, result)
	})
}

func TestAnotherMachinePlaysTheSameGames(t *testing.T) {
	for _, opening := range []Opening{{Plies: None}, {Policy: writeFile(t, testBook)}, {Policy: writeFile(t, "startpos moves 1g1f")}} {
		here, there := quick(t, 6), quick(t, 6)
		here.Opening, there.Opening, there.Runner = opening, opening, worktest.Remote{}
		local, want := played(t, here)
		if r, got := played(t, there); !reflect.DeepEqual(got, want) || (r != Result{local.Games, local.Played, local.Positions, local.Nodes, local.Seed, r.Seconds}) {
			t.Errorf("%+v: got other games, or the result %+v", opening, r)
		}
	}
}

func TestAWorkersGamesAreVerified(t *testing.T) {
	job := must(quick(t, 1).Job())
	for _, c := range []struct{ pattern, replacement, want string }{
		{`"Index":0`, `"Index":1`, "game 1 in place of game 0"},
		{`(?s)\[\{.*\}\]`, `[]`, "it has 0 games"},
		{`(?s).+`, `null`, "it has 0 games"},
		{`"Nodes":`, `"Nodes":-`, "is negative"},
		{`"Moves":\[\d+`, `"Moves":[65535`, "illegal move"},
		{`"Start":"l`, `"Start":"x`, "game 0: "},
		{`"Scores":\[`, `"Scores":[1,`, "moves have"},
		{`"Termination":\d+`, `"Termination":99`, "contradicts the moves"},
		{`$`, "\n{}", "the wrong form"},
	} {
		runner := worktest.Remote{Result: func(_ work.Task, result []byte) []byte {
			return regexp.MustCompile(c.pattern).ReplaceAll(result, []byte(c.replacement))
		}}
		err := job.Play(t.Context(), work.Host{Runner: runner}, []dataset.Range{{Count: 1}}, func(Batch) error { return nil })
		if !errors.Is(err, work.ErrBadResult) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.replacement, err, c.want)
		}
	}
}

// oneCore is a cluster that has a single core.
type oneCore struct{ worktest.Remote }

func (oneCore) Cores() int { return 1 }

func TestALongJobsMiddleComesAsVerifiedShards(t *testing.T) {
	options := func(spoil func([]byte) []byte) (Options, *[]int) {
		o, shards := quick(t, 27), new([]int)
		o.Nodes, o.MaxPlies, o.Opening = 100_000, 8, Opening{Policy: Random} // shards of five games, which end with their openings
		o.Runner = oneCore{worktest.Remote{Workers: 1, Result: func(task work.Task, result []byte) []byte {
			if !bytes.Contains(result, []byte("\n")) {
				return result
			}
			*shards = append(*shards, task.Number)
			return spoil(result)
		}}}
		return o, shards
	}
	there, shards := options(bytes.Clone)
	here := there
	here.Out, here.Runner = t.TempDir(), nil
	played(t, here)
	played(t, there)
	if a, b := must(dataset.Open(here.Out)).Shards(), must(dataset.Open(there.Out)).Shards(); !reflect.DeepEqual(a, b) || !slices.Equal(*shards, []int{5, 10, 15}) {
		t.Errorf("the tasks %v were shards, and the files are %v, want %v", *shards, b, a)
	}
	var first []byte
	for want, spoil := range map[string]func([]byte) []byte{
		"SHA-256": func(result []byte) []byte {
			result[len(result)-20] ^= 1
			return result
		},
		"game 5 in place of game 10": func(result []byte) []byte {
			if first == nil {
				first = result
			}
			return first
		},
	} {
		o, _ := options(spoil)
		if _, err := Run(t.Context(), o); !errors.Is(err, work.ErrBadResult) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestASentJobIsChecked(t *testing.T) {
	for want, change := range map[string]func(*sentJob){
		"the job needs 0/0":       func(s *sentJob) { s.Build = "0/0" },
		"another built-in theory": func(s *sentJob) { s.Players[0].Theory = "0" },
		"nodes is -1":             func(s *sentJob) { s.Players[0].Limits.Nodes = -1 },
		"there are 0 players":     func(s *sentJob) { s.Players = nil },
	} {
		sent := must(packJob(must(quick(t, 1).Job())))
		change(&sent)
		if _, err := unpackJob(sent); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTasksCoverTheRangesAndAreSmallAtBothEnds(t *testing.T) {
	job, ranges := must(quick(t, 1).Job()), []dataset.Range{{First: 5, Count: 20_000}, {First: 30_000, Count: 7}}
	var sizes, ends []int
	next := ranges[0].First
	must(0, job.eachTask(t.Context(), nil, ranges, func(_ int, task gamesTask) bool {
		if task.First != next {
			ends = append(ends, next, task.First)
		}
		sizes, next = append(sizes, task.Count), task.End()
		return true
	}))
	if !slices.Equal(append(ends, next), []int{20_005, 30_000, 30_007}) || slices.Max(sizes) != job.Spec().ShardGames/tasksPerShard ||
		slices.Max(sizes[:100]) != 1 || slices.Max(sizes[len(sizes)-100:]) != 1 {
		t.Errorf("the tasks break at %v, end at %d, and have the sizes %v", ends, next, sizes)
	}
}

func TestPlayStopsAtDeliversError(t *testing.T) {
	full, calls := errors.New("the disk is full"), 0
	err := must(quick(t, 1).Job()).Play(t.Context(), Host{Workers: 4}, []dataset.Range{{Count: 1 << 30}}, func(Batch) error {
		calls++
		return full
	})
	if !errors.Is(err, full) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}
