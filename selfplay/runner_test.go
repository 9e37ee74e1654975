package selfplay

import (
	"context"
	"errors"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// interrupting is a Runner that is interrupted after so many games.
type interrupting struct {
	after     int
	interrupt func()
}

func (r interrupting) Play(ctx context.Context, job *Job, _ iter.Seq[dataset.Range], deliver func(Batch) error) error {
	err := Local{}.Play(ctx, job, slices.Values([]dataset.Range{{Count: r.after}}), deliver)
	r.interrupt()
	return errors.Join(err, ctx.Err())
}

// distant is a Runner that shares only bytes with the worker, and delivers everything twice.
type distant struct{}

func (distant) Play(ctx context.Context, job *Job, ranges iter.Seq[dataset.Range], deliver func(Batch) error) error {
	text, files, err := job.Encode()
	if err != nil {
		return err
	}
	theirs := must(DecodeJob(text, func(hash string) ([]byte, error) { return files[hash], nil }))
	for r := range ranges {
		batch := Batch{Encoded: new(dataset.Encoded), Nodes: 1}
		sent := must(must(theirs.PlayShard(ctx, r, 2, nil)).Encoded.MarshalBinary())
		if err := errors.Join(batch.Encoded.UnmarshalBinary(sent), deliver(batch), deliver(batch)); err != nil {
			return err
		}
	}
	return nil
}

func TestAnotherMachinePlaysTheSameGames(t *testing.T) {
	for _, opening := range []Opening{{Plies: None}, {Policy: writeFile(t, testBook)}, {Policy: writeFile(t, "startpos moves 1g1f")}} {
		here, there := quick(t, 6), quick(t, 2)
		here.Opening, there.Opening, there.Runner = opening, opening, distant{}
		_, want := played(t, here)
		played(t, there)
		there.Games = 6
		if r, got := played(t, there); !reflect.DeepEqual(got, want) || r.Played != 4 || r.Nodes != 1 {
			t.Errorf("%+v: got other games, or the result %+v", opening, r)
		}
	}
}

func TestDecodeJobRefusals(t *testing.T) {
	o := quick(t, 1)
	text, files, err := must(o.job()).Encode()
	if err != nil {
		t.Fatal(err)
	}
	fetch := func(hash string) ([]byte, error) { return files[hash], nil }
	if _, err := DecodeJob([]byte(strings.Replace(string(text), signature(), "0/0", 1)), fetch); !errors.Is(err, ErrOtherBuild) {
		t.Errorf("another build's job: got %v", err)
	}
	if _, err := DecodeJob([]byte(strings.Replace(string(text), `"probe":`, `"probe":1`, 1)), fetch); !errors.Is(err, ErrOtherBuild) {
		t.Errorf("a job whose trial search differs: got %v", err)
	}
	if _, err := DecodeJob(text, func(string) ([]byte, error) { return []byte("{}"), nil }); err == nil || !strings.Contains(err.Error(), "another hash") {
		t.Errorf("the wrong weights: got %v", err)
	}
	if _, err := DecodeJob([]byte(strings.Replace(string(text), `"nodes":`, `"threads":2,"nodes":`, 1)), fetch); err == nil || !strings.Contains(err.Error(), `unknown field "threads"`) {
		t.Errorf("a job with a new setting: got %v", err)
	}
	for _, bad := range []string{"", "{}", string(text[:len(text)/2]), strings.Replace(string(text), `"nodes":100`, `"nodes":-1`, 1)} {
		if _, err := DecodeJob([]byte(bad), fetch); err == nil {
			t.Errorf("%q was taken for a job", bad)
		}
	}
}

func TestLocalStopsAtDeliversError(t *testing.T) {
	o := quick(t, 1)
	endless := slices.Values([]dataset.Range{{Count: 1 << 30}})
	full, calls := errors.New("the disk is full"), 0
	err := Local{4}.Play(t.Context(), must(o.job()), endless, func(Batch) error {
		calls++
		return full
	})
	if !errors.Is(err, full) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}
