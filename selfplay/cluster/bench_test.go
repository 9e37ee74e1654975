package cluster

import (
	"context"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// BenchmarkIntake measures how many games a second a coordinator receives,
// verifies and stores. Its workers send games that were played beforehand, by
// the best weights at 1,000 nodes a move, over TCP. They share its cores, so the
// figure errs low. The cores that it could feed are a projection: that rate
// over the rate at which one core played the games.
func BenchmarkIntake(b *testing.B) {
	const workers, shards = 4, 100
	job := must(selfplay.NewJob(selfplay.Setup{Seed: 1, Players: []selfplay.Player{{Limits: selfplay.Limits{Nodes: 1000}}}}))
	size, cores, began := job.ShardGames(), runtime.GOMAXPROCS(0), time.Now()
	played := must(job.PlayShard(b.Context(), dataset.Range{Count: size}, cores, nil))
	coreRate := float64(size) / time.Since(began).Seconds() / float64(cores)
	ready := prepare(job, must(played.Encoded.Verify(job.Spec())), shards, workers)

	s := startCoordinator(b, Options{})
	for range workers {
		startWorker(b, Access{URL: s.url}, func(_ context.Context, _ *selfplay.Job, r dataset.Range, _ int, _ selfplay.Gate) ([]byte, int64, error) {
			return ready[r], 0, nil
		}).await(b, "connected to")
	}
	for b.Loop() {
		must(selfplay.Run(b.Context(), selfplay.Options{Out: b.TempDir(), Games: shards * size, Nodes: 1000, Seed: new(uint64(1)), Runner: s}))
	}
	rate := float64(b.N*shards*size) / b.Elapsed().Seconds()
	b.ReportMetric(rate, "games/s")
	b.ReportMetric(coreRate, "games/s/playing-core")
	b.ReportMetric(rate/coreRate, "projected-cores")
	b.ReportMetric(float64(len(ready[dataset.Range{Count: size}]))/float64(size), "bytes/game")
}

// prepare renumbers one shard's games into every batch that a job could have,
// with any number of its workers present.
func prepare(job *selfplay.Job, games []dataset.Game, shards, workers int) map[dataset.Range][]byte {
	var ranges []dataset.Range
	for i := range shards {
		ranges = append(ranges, dataset.Range{First: i * len(games), Count: len(games)})
	}
	ready := map[dataset.Range][]byte{}
	for present := range workers + 1 {
		for r := range split(slices.Values(ranges), len(games), func() int { return present }) {
			if ready[r] != nil {
				continue
			}
			part := slices.Clone(games[r.First%len(games):][:r.Count])
			for i := range part {
				part[i].Index = r.First + i
			}
			ready[r] = must(must(dataset.Encode(job.Spec(), part)).MarshalBinary())
		}
	}
	return ready
}
