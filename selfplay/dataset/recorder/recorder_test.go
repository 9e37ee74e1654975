package recorder

import (
	"testing"
	"time"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func TestGamesAreStoredWithoutGaps(t *testing.T) {
	writer, err := dataset.Create(t.TempDir(), dataset.Spec{Kind: dataset.KindSelfplay, ShardGames: 4})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = writer.Close() }()
	r, err := New(t.Context(), writer, 12, progress.Reporter{})
	if err != nil {
		t.Fatal(err)
	}
	add := func(wantStored int, indices ...int) {
		t.Helper()
		for _, i := range indices {
			if err := r.Add(dataset.Game{Index: i, Start: rules.StartSFEN, Result: rules.Draw, Termination: rules.Agreed}); err != nil {
				t.Fatal(err)
			}
		}
		if err := r.storing.Wait(); err != nil {
			t.Fatal(err)
		}
		if got := writer.Dataset().Games(); got != wantStored {
			t.Errorf("after the games %v, %d are stored, want %d", indices, got, wantStored)
		}
	}
	add(0, 0, 7, 5, 4, 3, 8, 10)
	add(4, 6)
	r.open[0].since = time.Now().Add(-checkpoint)
	add(6, 1)
	if err := r.Flush(); err != nil {
		t.Fatal(err)
	}
	add(7)
	add(12, 2, 9, 11)
	if err := r.Add(dataset.Game{Index: 12}); err == nil {
		t.Error("a game beyond the plan was taken")
	}
}

func TestAFailureInTheBackgroundIsReported(t *testing.T) {
	writer, err := dataset.Create(t.TempDir(), dataset.Spec{Kind: dataset.KindSelfplay, ShardGames: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = writer.Close() }()
	r, err := New(t.Context(), writer, 2, progress.Reporter{})
	if err != nil {
		t.Fatal(err)
	}
	if r.Add(dataset.Game{Start: "no position"}) != nil || r.Flush() == nil || r.Add(dataset.Game{Index: 1}) == nil {
		t.Error("a game that cannot be stored must fail Flush and the next Add")
	}
}
