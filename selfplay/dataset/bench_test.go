package dataset

import "testing"

// benchShard times work on a shard of random games, which compress worse than an engine's.
func benchShard(b *testing.B, work func(Spec, []Game, *Encoded)) {
	spec := Spec{Kind: KindSelfplay}
	games := make([]Game, defaultShardGames)
	for i := range games {
		games[i] = play(i, 90)
	}
	e := must(Encode(spec, games))
	b.ReportAllocs()
	for b.Loop() {
		work(spec, games, e)
	}
	positions := float64(e.Shard.Positions)
	b.ReportMetric(float64(b.N)*positions/b.Elapsed().Seconds(), "positions/s")
	b.ReportMetric(float64(e.Shard.GamesFile.Bytes+e.Shard.PositionsFile.Bytes)/positions, "bytes/position")
}

func BenchmarkEncode(b *testing.B) {
	benchShard(b, func(spec Spec, games []Game, _ *Encoded) { must(Encode(spec, games)) })
}

func BenchmarkVerify(b *testing.B) {
	benchShard(b, func(spec Spec, _ []Game, e *Encoded) { must(e.Verify(spec)) })
}

func BenchmarkDecode(b *testing.B) {
	benchShard(b, func(spec Spec, _ []Game, e *Encoded) {
		if _, damage := e.decode("", spec, false); damage != nil {
			b.Fatal(damage)
		}
	})
}
