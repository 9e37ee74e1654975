package selfplay

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// quick returns options for a few short games in a new folder.
func quick(t testing.TB, games int) Options {
	return Options{
		Out: filepath.Join(t.TempDir(), "games"), Games: games, Nodes: 100, MaxPlies: 100,
		Weights: must(eval.Load("material")), Seed: new(uint64(7)), Workers: 2,
	}
}

// played runs self-play, and returns what it did and all that the dataset then holds.
func played(t *testing.T, o Options) (Result, []dataset.Game) {
	t.Helper()
	result, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result, stored(t, o.Out)
}

func stored(t *testing.T, dir string) (games []dataset.Game) {
	t.Helper()
	d := must(dataset.Open(dir))
	if damage := must(d.Verify(t.Context(), dataset.ScanOptions{})); len(damage) > 0 {
		t.Fatal(damage)
	}
	for _, shard := range d.Shards() {
		games = append(games, must(d.Read(shard))...)
	}
	return games
}

func writeFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "openings.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
