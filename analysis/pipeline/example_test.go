package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/onekingshogi/oneking/analysis/pipeline"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/tuning"
	"github.com/onekingshogi/oneking/tuning/loop"
)

func ExampleRun() {
	dir, err := os.MkdirTemp("", "pipeline")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	player := selfplay.Player{Limits: selfplay.Limits{Nodes: 50}}
	training := loop.Options{Out: dir, Generations: 1, Window: 1, Tune: tuning.DefaultSettings()}
	training.Selfplay = selfplay.Options{Games: 20, Nodes: 50, Opening: selfplay.Opening{Policy: selfplay.Random}}
	training.Match = match.Options{A: player, B: player, Pairs: 5}
	result, err := pipeline.Run(context.Background(), pipeline.Options{Loop: training, BalanceGames: 12})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(filepath.Base(result.Report), "on", result.Balance.Games, result.Balance.Opening, "games")
	// Output: index.html on 12 sampled games
}
