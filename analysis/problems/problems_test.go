package problems

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
	"github.com/onekingshogi/oneking/selfplay/work"
	"github.com/onekingshogi/oneking/selfplay/work/worktest"
)

func newJudge(t *testing.T) judge {
	t.Helper()
	s, err := solver.New(solverMemoryMB)
	if err != nil {
		t.Fatal(err)
	}
	return judge{t.Context(), s, DefaultNodes}
}

func shippedSet(t *testing.T) *Set {
	t.Helper()
	var set *Set
	if err := json.Unmarshal(shipped, &set); err != nil {
		t.Fatal(err)
	}
	return set
}

// importSolutions makes a dataset of games that play out problems: the second is the first's mirror image.
func importSolutions(t *testing.T, problems []*Problem) string {
	t.Helper()
	var list strings.Builder
	for i, p := range problems {
		s, _ := p.study(rules.Standard)
		if list.WriteString(s.at(p.Plies).String() + "\n"); i == 0 {
			s = s.mapped(s.start.Mirror(), rules.Square.Mirror)
			list.WriteString(s.mapped(s.start.Flip(), rules.Square.Flip).at(p.Plies).String() + "\n")
		}
	}
	return importGames(t, list.String())
}

func importGames(t *testing.T, list string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "games")
	if _, err := dataset.Import(t.Context(), strings.NewReader(list), dataset.ImportOptions{Name: "games", Out: dir}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestIdlePiecesGo(t *testing.T) {
	g, err := rules.ParseGame("l6K1/9/6P2/8P/9/9/9/9/L7S b 2GP 1 moves G*3b 2a1b G*2b", rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	// Gote's lance stays, or any quiet move would win by stalemate.
	if got := newJudge(t).strip(study{*g.Start(), g.Moves()}); got.start.SFEN() != "l6K1/9/6P2/8P/9/9/9/9/9 b 2G 1" {
		t.Errorf("got %s", got.start.SFEN())
	}
}

func TestMiningResumesAndMergesMirrorImages(t *testing.T) {
	games := []string{importSolutions(t, shippedSet(t).Problems[:4])}
	o := Options{Data: games, Out: t.TempDir(), Nodes: 20_000, Host: work.Host{Runner: worktest.Remote{Workers: 3}}}
	whole, err := Mine(t.Context(), o)
	if err != nil || whole.Games != 5 || whole.Found != 4 {
		t.Fatalf("got %+v, %v", whole, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Out, o.Runner = t.TempDir(), work.Local{Workers: 1}
	o.OnStep = func(p progress.Step) {
		if p.Done == 2 {
			cancel()
		}
	}
	if _, err := Mine(ctx, o); err != nil && !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	o.OnStep = func(p progress.Step) {
		if p.Done < 2 {
			t.Errorf("it resumes with %d games p.Done", p.Done)
		}
	}
	if resumed, err := Mine(t.Context(), o); err != nil || !reflect.DeepEqual(resumed, whole) {
		t.Errorf("got %+v, %v, want %+v", resumed, err, whole)
	}

	// The nodes come from the folder, and the spare copy stands in for a damaged state.
	o.Nodes, o.OnStep = 0, func(progress.Step) { t.Error("games are mined again") }
	replaceIn(t, checkpointFormat.Path(o.Out), `"grade": 1`, `"grade": 5`)
	if resumed, err := Mine(t.Context(), o); err != nil || !reflect.DeepEqual(resumed, whole) {
		t.Errorf("got %+v, %v, want %+v", resumed, err, whole)
	}

	o.Nodes = 20_001
	if _, err := Mine(t.Context(), o); !input.IsBad(err) || !strings.Contains(err.Error(), "nodes is 20000 there") {
		t.Errorf("with other nodes: %v", err)
	}
	o.Nodes = 0
	replaceIn(t, filepath.Join(o.Out, JSONName), `"grade":1`, `"grade":5`)
	if _, err := Mine(t.Context(), o); !input.IsBad(err) || !strings.Contains(err.Error(), "problems.json was changed") {
		t.Errorf("with edited problems: %v", err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func replaceIn(t *testing.T, path, old, with string) {
	t.Helper()
	text := read(t, path)
	if err := os.WriteFile(path, []byte(strings.Replace(text, old, with, 1)), 0o600); err != nil || !strings.Contains(text, old) {
		t.Fatalf("%s lacks %s, or cannot be written: %v", path, old, err)
	}
}

func TestNoMinedProblemHasAShorterQuietWin(t *testing.T) {
	games := []string{importGames(t, read(t, "testdata/games.txt"))}
	fresh, released := t.TempDir(), t.TempDir()
	if err := os.CopyFS(released, os.DirFS("testdata/1a0d9da")); err != nil {
		t.Fatal(err)
	}
	// The released folder has a problem from each game. Only the first has no quiet win.
	for _, dir := range []string{fresh, released} {
		set, err := Mine(t.Context(), Options{Data: games, Out: dir, Nodes: 20_000})
		if err != nil || !slices.ContainsFunc(set.Problems, func(p *Problem) bool { return p.Position == "sfen 7K1/7n1/7G1/9/9/9/9/9/9 b G 1" }) {
			t.Fatalf("got %+v, %v", set, err)
		}
		for _, p := range set.Problems {
			if hasShorterWin(t, p.Position, p.Plies) {
				t.Errorf("%s has a shorter win", p.Position)
			}
		}
	}
}
