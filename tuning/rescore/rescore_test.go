package rescore

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
	"github.com/onekingshogi/oneking/selfplay/work/worktest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var material = must(eval.Load("material"))

// play makes a dataset with the material weights, and returns its folder.
func play(t *testing.T, o selfplay.Options, seed uint64) string {
	t.Helper()
	if o.Out == "" {
		o.Out = t.TempDir()
	}
	o.Weights, o.Seed, o.Opening = material, &seed, selfplay.Opening{Policy: selfplay.Random}
	must(selfplay.Run(t.Context(), o))
	return o.Out
}

func read(t *testing.T, dir string) (games []dataset.Game) {
	t.Helper()
	d := must(dataset.Open(dir))
	for _, shard := range d.Shards() {
		games = append(games, must(d.Read(shard))...)
	}
	return games
}

// The scores of repeated positions depend on the history, and all scores on the
// searches before them.
func TestThePlayersOwnSettingsGiveTheSameScores(t *testing.T) {
	source, other, back := play(t, selfplay.Options{Games: 16, Nodes: 60}, 1), t.TempDir(), t.TempDir()
	want := read(t, source)
	if !slices.ContainsFunc(want, func(g dataset.Game) bool { return g.Termination == rules.MutualPerpetualCheck }) {
		t.Fatal("no game ends in a repetition")
	}
	must(Run(t.Context(), Options{Data: []string{source}, Out: other, Nodes: 20, Weights: must(eval.Load("best"))}))
	for i, g := range read(t, other) {
		if !slices.Equal(g.Moves, want[i].Moves) || slices.Equal(g.Scores, want[i].Scores) {
			t.Errorf("game %d: want the same moves with other scores", i)
		}
	}
	must(Run(t.Context(), Options{Data: []string{other}, Out: back, Nodes: 60, Weights: material, Host: work.Host{Runner: worktest.Remote{Workers: 3}}}))
	if !reflect.DeepEqual(read(t, back), want) {
		t.Error("the scores differ from those of self-play")
	}
}

func TestSourcesAreJoinedAndTheLastMayGrow(t *testing.T) {
	small := selfplay.Options{Games: 3, Nodes: 10, Setup: selfplay.Setup{MaxPlies: 20}}
	first, second := play(t, small, 1), play(t, small, 2)
	o := Options{Data: []string{first, second, first}, Out: t.TempDir(), Nodes: 10, Weights: material}
	must(Run(t.Context(), o))
	small.Out, small.Games = second, 5
	play(t, small, 2)
	if r := must(Run(t.Context(), o)); r.Games != 8 || r.Rescored != 2 {
		t.Errorf("after the last source grew: %+v", r)
	}
	want := append(read(t, first), read(t, second)...)
	for i := range want {
		want[i].Index = i
	}
	if !reflect.DeepEqual(read(t, o.Out), want) || must(dataset.Open(o.Out)).Spec().Kind != dataset.KindSelfplay {
		t.Error("the output is not the sources' self-play, in order")
	}
	small.Out = first
	play(t, small, 1)
	if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "3 games of selfplay") {
		t.Errorf("after the first source grew: %v", err)
	}

	o.Data, o.Out = []string{first, play(t, selfplay.Options{Games: 1, Nodes: 11}, 3)}, t.TempDir()
	must(Run(t.Context(), o))
	if spec := must(dataset.Open(o.Out)).Spec(); spec.Kind != dataset.KindImport || spec.Nodes != 0 {
		t.Errorf("games of two setups are described as %+v", spec)
	}
}

func TestAnInterruptedOrDamagedRunIsCompleted(t *testing.T) {
	source := play(t, selfplay.Options{Games: 200, Nodes: 5, Setup: selfplay.Setup{MaxPlies: 12}}, 1)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o := Options{Data: []string{source}, Out: t.TempDir(), Nodes: 5, Weights: material, Host: work.Host{Runner: work.Local{Workers: 1}}}
	o.OnStep = func(p progress.Step) {
		if p.Done == 2 {
			stop()
		}
	}
	stopped, err := Run(ctx, o)
	if !errors.Is(err, context.Canceled) || stopped.Games == 200 {
		t.Fatalf("interrupted: %+v, %v", stopped, err)
	}
	if r := must(Run(t.Context(), o)); r.Rescored != 200-stopped.Games || !reflect.DeepEqual(read(t, o.Out), read(t, source)) {
		t.Errorf("resumed after %d games: %+v", stopped.Games, r)
	}
	if err := os.Remove(filepath.Join(o.Out, "positions", "000000.arrow")); err != nil {
		t.Fatal(err)
	}
	if r := must(Run(t.Context(), o)); r.Rescored != 200 || !reflect.DeepEqual(read(t, o.Out), read(t, source)) {
		t.Errorf("mended: %+v", r)
	}
}

func TestAWorkersResultIsChecked(t *testing.T) {
	source := play(t, selfplay.Options{Games: 1, Nodes: 5, Setup: selfplay.Setup{MaxPlies: 9}}, 1) // one ply follows the opening
	for result, valid := range map[string]bool{
		`{"Scores":[5],"Depths":[1]}`: true, `{}`: false, `{"Scores":[5,5],"Depths":[1,1]}`: false, `{"Scores":[5]}`: false,
		`{"Scores":[-32768],"Depths":[1]}`: false, `{"Scores":[32767],"Depths":[1]}`: false,
	} {
		runner := worktest.Remote{Result: func(work.Task, []byte) []byte { return []byte(result) }}
		if _, err := Run(t.Context(), Options{Data: []string{source}, Out: t.TempDir(), Nodes: 5, Weights: material, Host: work.Host{Runner: runner}}); errors.Is(err, work.ErrBadResult) == valid {
			t.Errorf("%s: got %v", result, err)
		}
	}
}
