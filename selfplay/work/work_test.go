package work_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/work"
	"github.com/onekingshogi/oneking/selfplay/work/worktest"
)

// multiply takes a number as text, and returns a multiple of it.
var multiply = work.NewKind("multiply", 1, func(factor int) (work.Func[string, string], error) {
	return func(_ context.Context, input string) (string, error) {
		n, err := strconv.Atoi(input)
		return strconv.Itoa(n * factor), err
	}, nil
})

var runners = []work.Runner{nil, work.Local{Workers: 3}, worktest.Remote{Workers: 2}}

func TestEachRoundSeesTheOutputsOfTheLast(t *testing.T) {
	for _, runner := range runners {
		values, rounds := []string{"1", "2", "3"}, 0
		next := func() ([]string, error) {
			if rounds++; rounds > 4 {
				return nil, nil
			}
			return slices.Clone(values), nil
		}
		err := multiply.Rounds(t.Context(), work.Host{Runner: runner}, 10, next, func(i int, _, output string) error {
			values[i] = output
			return nil
		})
		if got := fmt.Sprint(values); err != nil || got != "[10000 20000 30000]" {
			t.Errorf("%T: got %s, %v", runner, got, err)
		}
	}
}

// endless returns rounds of three tasks without end.
func endless(input string) func() ([]string, error) {
	return func() ([]string, error) { return []string{input, input, input}, nil }
}

func answer(err error) func(int, string, string) error {
	return func(int, string, string) error { return err }
}

func TestRoundsEndAtAnyError(t *testing.T) {
	full := errors.New("the disk is full")
	for name, c := range map[string]struct {
		next           func() ([]string, error)
		answer, wanted error
	}{
		"next":      {func() ([]string, error) { return nil, full }, nil, full},
		"worker":    {endless("x"), nil, strconv.ErrSyntax},
		"deliver":   {endless("1"), full, full},
		"rejection": {endless("1"), work.ErrBadResult, work.ErrBadResult},
	} {
		for _, runner := range runners {
			if err := multiply.Rounds(t.Context(), work.Host{Runner: runner}, 2, c.next, answer(c.answer)); !errors.Is(err, c.wanted) {
				t.Errorf("%s, %T: got %v, want %v", name, runner, err, c.wanted)
			}
		}
	}
}

func TestAnOutputOfAnotherTypeIsRejected(t *testing.T) {
	runner := worktest.Remote{Result: func(work.Task, []byte) []byte { return []byte("{}") }}
	if err := multiply.Rounds(t.Context(), work.Host{Runner: runner}, 2, endless("1"), answer(nil)); !errors.Is(err, work.ErrBadResult) {
		t.Errorf("got %v", err)
	}
}

// interrupted has tasks that are cut short, and return an output all the same, as a search does.
var interrupted = work.NewKind("interrupted", 1, func(interrupt func()) (work.Func[string, string], error) {
	return func(context.Context, string) (string, error) {
		interrupt()
		return "partial", nil
	}, nil
})

func TestAnInterruptedTaskIsNotDelivered(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := interrupted.Rounds(ctx, work.Host{}, cancel, endless("1"), answer(errors.New("a partial output was delivered")))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

type side struct {
	Weights *eval.Weights
	Time    time.Duration
}

type everything struct {
	Rules      rules.Rules
	Seed       uint64
	Sides      []side
	Book, None []byte
	Optional   *int
}

func (e everything) String() string {
	return fmt.Sprint(e.Rules, e.Seed, e.Sides[0].Weights.Hash(), e.Sides[0].Time, string(e.Book), e.None == nil, *e.Optional)
}

var describe = work.NewKind("describe", 1, func(e everything) (work.Func[int, string], error) {
	return func(context.Context, int) (string, error) { return e.String(), nil }, nil
})

// editor is a runner that changes a job's text or files on their way.
type editor func(text []byte, files work.Files) []byte

type editedJob struct {
	work.Job
	edit editor
}

func (e editor) Run(ctx context.Context, job work.Job, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	return worktest.Remote{}.Run(ctx, editedJob{job, e}, tasks, deliver)
}

func (j editedJob) Encode() ([]byte, work.Files, error) {
	text, files, err := j.Job.Encode()
	return j.edit(text, files), files, err
}

func TestSettingsArriveWholeOrAreRefused(t *testing.T) {
	weights, err := eval.Load("material")
	if err != nil {
		t.Fatal(err)
	}
	sent := everything{rules.Ko, 1<<64 - 1, []side{{weights, time.Second}}, []byte("a book"), nil, new(7)}
	run := func(edit editor) error {
		return describe.Run(t.Context(), work.Host{Runner: edit}, sent, slices.All([]int{0}), func(_, _ int, got string) error {
			if got != sent.String() {
				t.Errorf("got %s, want %s", got, sent)
			}
			return nil
		})
	}
	err = run(func(text []byte, files work.Files) []byte {
		if len(files) != 2 || len(text) > 500 {
			t.Errorf("%d files go with %s", len(files), text)
		}
		return text
	})
	if err != nil {
		t.Error(err)
	}
	for _, c := range []struct{ pattern, replacement, want string }{
		{`engine \d`, `engine 99`, "plays differently"},
		{`version 1`, `version 2`, "plays differently"},
		{`"probe":`, `"probe":1`, "a trial search takes it"},
		{`"Seed"`, `"Depth":3,"Seed"`, `does not know the setting "Depth"`},
		{`"Seed":\d+,`, ``, "lacks the setting Seed"},
		{`"Weights":"\w+"`, `"Weights":null`, "the file is empty"},
		{`"Book":"`, `"Book":"0`, "another hash"},
		{`"ko"`, `"chess"`, "Rules: "},
		{`$`, `}`, "more text follows"},
	} {
		err := run(func(text []byte, _ work.Files) []byte {
			return regexp.MustCompile(c.pattern).ReplaceAll(text, []byte(c.replacement))
		})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.replacement, err, c.want)
		}
	}
}

var private = work.NewKind("private", 1, func(struct{ nodes int }) (work.Func[string, string], error) { return nil, nil })

func TestASettingThatWouldStayBehindIsRefused(t *testing.T) {
	err := private.Rounds(t.Context(), work.Host{Runner: worktest.Remote{}}, struct{ nodes int }{5}, endless("1"), answer(nil))
	if err == nil || !strings.Contains(err.Error(), "nodes cannot travel") {
		t.Errorf("got %v", err)
	}
}
