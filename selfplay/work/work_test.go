package work_test

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// endless returns rounds of three tasks without end.
func endless(input string) func() ([]work.Task, error) {
	return func() ([]work.Task, error) {
		return []work.Task{{Number: 0, Input: []byte(input)}, {Number: 1, Input: []byte(input)}, {Number: 2, Input: []byte(input)}}, nil
	}
}

func accept(work.Task, []byte) error { return nil }

func TestRoundsEndAtAnyError(t *testing.T) {
	full := errors.New("the disk is full")
	for name, c := range map[string]struct {
		next    func() ([]work.Task, error)
		deliver func(work.Task, []byte) error
		want    error
	}{
		"next":      {func() ([]work.Task, error) { return nil, full }, accept, full},
		"worker":    {endless("x"), accept, strconv.ErrSyntax},
		"deliver":   {endless("1"), func(work.Task, []byte) error { return full }, full},
		"rejection": {endless("1"), func(work.Task, []byte) error { return fmt.Errorf("%w: odd", work.ErrBadResult) }, work.ErrBadResult},
	} {
		if err := work.Rounds(t.Context(), work.Local{Workers: 2}, multiply{2}, c.next, c.deliver); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

// interrupted is a job whose tasks are cut short, and return a result all the same, as a search does.
type interrupted struct {
	multiply
	interrupt func()
}

func (j interrupted) NewWorker() (work.Worker, error) {
	return func(context.Context, work.Task) ([]byte, error) {
		j.interrupt()
		return []byte("partial"), nil
	}, nil
}

func TestAnInterruptedTaskIsNotDelivered(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := work.Rounds(ctx, work.Local{Workers: 2}, interrupted{interrupt: cancel}, endless("1"), func(_ work.Task, result []byte) error {
		t.Errorf("%s was delivered", result)
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDecode(t *testing.T) {
	if job, err := work.Decode("multiply", []byte(`{"factor":3}`), nil); err != nil || job != (multiply{3}) {
		t.Errorf("got %v, %v", job, err)
	}
	for _, c := range []struct{ kind, text, want string }{
		{"divide", `{"factor":3}`, `does not know jobs of the kind "divide"`},
		{"multiply", `{"factor":3,"offset":1}`, `unknown field "offset"`},
		{"multiply", `{"factor":3}}`, "more text follows"},
		{"multiply", ``, "cannot read the job"},
	} {
		if _, err := work.Decode(c.kind, []byte(c.text), nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, want %s", c.kind, c.text, err, c.want)
		}
	}
}

func TestWeightsLoadOnlyInABuildThatSearchesAlike(t *testing.T) {
	weights, err := eval.Load("material")
	if err != nil {
		t.Fatal(err)
	}
	files := work.Files{}
	sent, err := files.AddWeights(weights, rules.Rules(0))
	if err != nil {
		t.Fatal(err)
	}
	fetch := work.Checked(func(hash string) ([]byte, error) { return files[hash], nil })
	if got, err := sent.Load(fetch, rules.Rules(0)); err != nil || got.Hash() != weights.Hash() {
		t.Errorf("got other weights, or %v", err)
	}
	otherEngine, otherProbe := sent, sent
	otherEngine.Engine++
	otherProbe.Probe++
	for _, other := range []work.Weights{otherEngine, otherProbe} {
		if _, err := other.Load(fetch, rules.Rules(0)); !errors.Is(err, work.ErrOtherBuild) {
			t.Errorf("%+v: got %v", other, err)
		}
	}
}
