package study

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// A cell whose old games are set aside must end as in a new study, although
// those games chose the size of its second batch.
func TestUpgradedCellStartsItsBatchesAgain(t *testing.T) {
	linear, err := eval.Load("linear")
	if err != nil {
		t.Fatal(err)
	}
	fresh := small(t)
	fresh.Rules, fresh.Precision, fresh.Nodes, fresh.MaxPlies, fresh.Weights = fresh.Rules[:1], 0.04, []int64{10}, 200, linear
	fresh.Opening.Policy = selfplay.Random
	upgraded := fresh
	upgraded.Out = filepath.Join(t.TempDir(), "study")
	if c := mustRun(t, fresh).Cells[0]; c.Games <= trialGames {
		t.Fatalf("the cell stopped with its first batch, at a score of %+v and %.0f effective games", c.SenteScore, c.EffectiveGames)
	}
	cell := filepath.Join("cells", "standard-10")
	played, err := dataset.Open(filepath.Join(fresh.Out, cell))
	if err != nil {
		t.Fatal(err)
	}
	games, err := played.Read(played.Shards()[0])
	if err != nil {
		t.Fatal(err)
	}
	// The other engine's first batch is this one's last games, so its figures differ.
	games = games[len(games)-trialGames:]
	for i := range games {
		games[i].Index = i
	}
	spec := played.Spec()
	spec.Engine = "1/1"
	if err := errors.Join(os.CopyFS(upgraded.Out, os.DirFS(fresh.Out)), os.RemoveAll(filepath.Join(upgraded.Out, cell))); err != nil {
		t.Fatal(err)
	}
	writer, err := dataset.Create(filepath.Join(upgraded.Out, cell), spec)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(writer.Put(games), writer.Close()); err != nil {
		t.Fatal(err)
	}

	mustRun(t, upgraded)
	if !bytes.Equal(numbers(t, fresh), numbers(t, upgraded)) {
		t.Error("the upgraded study differs from a new one")
	}
}
