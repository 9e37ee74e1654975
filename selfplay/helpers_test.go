package selfplay

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
	"github.com/onekingshogi/oneking/selfplay/work/worktest"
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
		Out: filepath.Join(t.TempDir(), "games"), Games: games, Nodes: 100, Setup: Setup{MaxPlies: 100, Seed: new(uint64(7))},
		Weights: must(eval.Load("material")), Host: work.Host{Workers: 2},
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

// receive keeps the job that a worker was sent.
var (
	received    sync.Mutex
	receivedJob *Job
	receive     = work.NewKind("receive", 1, func(j *Job) (work.Func[int, int], error) {
		receivedJob = j
		return func(context.Context, int) (int, error) { return 0, nil }, nil
	})
)

// onAWorker returns the job as another machine gets it.
func onAWorker(j *Job) *Job {
	received.Lock()
	defer received.Unlock()
	must(0, receive.Run(context.Background(), work.Host{Runner: worktest.Remote{}}, j, slices.All([]int{0}), func(int, int, int) error { return nil }))
	return receivedJob
}

// playRange returns a range of a job's games, played as by another machine.
func playRange(j *Job, r dataset.Range) (games []dataset.Game) {
	must(0, j.Play(context.Background(), work.Host{Runner: worktest.Remote{Workers: 1}}, []dataset.Range{r}, func(b Batch) error {
		games = append(games, b.Games...)
		return nil
	}))
	return games
}
