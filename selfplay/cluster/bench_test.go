package cluster

import (
	"context"
	"encoding/json"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// BenchmarkIntake measures how many games a second a coordinator receives,
// verifies and stores. Its workers send games that were played beforehand, by
// the best weights at 1,000 nodes a move, over TCP. They share its cores, so the
// figure errs low. The cores that it could feed are a projection: that rate
// over the rate at which one core played the games.
func BenchmarkIntake(b *testing.B) {
	const workers, shards = 4, 100
	job := must(selfplay.NewJob(selfplay.Setup{Seed: new(uint64(1))}, selfplay.Player{Limits: selfplay.Limits{Nodes: 1000}}))
	var played []dataset.Game
	size, began := job.Spec().ShardGames, time.Now()
	must(0, job.Play(b.Context(), work.Host{}, []dataset.Range{{Count: size}}, func(batch selfplay.Batch) error {
		played = append(played, batch.Games...)
		return nil
	}))
	coreRate := float64(size) / time.Since(began).Seconds() / float64(runtime.GOMAXPROCS(0))

	// result renumbers the games for a task, and encodes them as its worker would.
	result := func(first, count int) []byte {
		games := slices.Clone(played[first%size:][:count])
		for i := range games {
			games[i].Index = first + i
		}
		if count == size {
			return append([]byte("{}\n"), must(must(dataset.Encode(job.Spec(), games)).MarshalBinary())...)
		}
		return must(json.Marshal(map[string]any{"Games": games}))
	}
	var whole [shards][]byte
	for i := range whole {
		whole[i] = result(i*size, size)
	}
	s := startCoordinator(b, Options{})
	for range workers {
		startWorker(b, Access{URL: s.url}, func(_ context.Context, _ work.Worker, task work.Task) ([]byte, error) {
			if task.Games == size {
				return whole[task.Number/size], nil
			}
			return result(task.Number, task.Games), nil
		}).await(b, "connected to")
	}
	for b.Loop() {
		must(selfplay.Run(b.Context(), selfplay.Options{Out: b.TempDir(), Games: shards * size, Nodes: 1000, Setup: selfplay.Setup{Seed: new(uint64(1))}, Host: work.Host{Runner: s}}))
	}
	rate := float64(b.N*shards*size) / b.Elapsed().Seconds()
	b.ReportMetric(rate, "games/s")
	b.ReportMetric(coreRate, "games/s/playing-core")
	b.ReportMetric(rate/coreRate, "projected-cores")
	b.ReportMetric(float64(len(whole[0]))/float64(size), "bytes/game")
}
