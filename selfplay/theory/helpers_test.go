package theory

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// shuttle is a start from which the King can be pushed between two rooks for ever.
const shuttle = "4r4/p8/9/9/4K4/9/9/8P/5R3 b - 1"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// quick returns the options of a small, shallow theory in a new folder.
func quick(t testing.TB, positions int) Options {
	return Options{
		Out: filepath.Join(t.TempDir(), "theory"), Weights: must(eval.Load("linear")),
		Nodes: 300, Positions: positions, Host: work.Host{Runner: work.Local{Workers: 2}},
	}
}

func grown(t testing.TB, o Options) *Theory {
	t.Helper()
	theory, _, err := Grow(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return theory
}

func game(position string) *rules.Game { return must(rules.ParseGame(position, rules.Standard)) }

// after returns a copy of a game with more moves played.
func after(t testing.TB, g *rules.Game, moves ...rules.Move) *rules.Game {
	t.Helper()
	g = g.Clone()
	for _, m := range moves {
		if err := g.Play(m); err != nil {
			t.Fatalf("after %v: %v", g, err)
		}
	}
	return g
}

// files returns the content of a folder's visible files, by their paths in it.
func files(t testing.TB, dir string) map[string]string {
	t.Helper()
	content := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && !strings.HasPrefix(d.Name(), ".") {
			content[path] = string(must(os.ReadFile(filepath.Join(dir, path))))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func wantBad(t *testing.T, err error, words string) {
	t.Helper()
	if !input.IsBad(err) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want bad input with %q", err, words)
	}
}
