package stats_test

import (
	"fmt"

	"github.com/onekingshogi/oneking/internal/stats"
)

func ExampleScore() {
	score := stats.Score(540, 20, 440, 1000)
	fmt.Printf("%.3f (%.3f to %.3f), %+.0f Elo\n", score.Value, score.Low, score.High, stats.Elo(score.Value))
	// Output: 0.550 (0.519 to 0.580), +35 Elo
}
