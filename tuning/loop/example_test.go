package loop_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/tuning"
	"github.com/onekingshogi/oneking/tuning/loop"
)

func Example() {
	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	player := selfplay.Player{Limits: selfplay.Limits{Nodes: 50}}
	training, err := loop.Open(loop.Options{
		Out: dir, Generations: 2, Window: 2,
		Selfplay:     selfplay.Options{Games: 10, Nodes: 50, Setup: selfplay.Setup{Opening: selfplay.Opening{Policy: selfplay.Random}}},
		Tune:         tuning.DefaultSettings(),
		Match:        match.Options{A: player, B: player, Pairs: 4},
		OnGeneration: func(g loop.Generation) { fmt.Println(g.Number, g.Fit.Model, g.Match.Pairs.Total()) },
	})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = training.Close() }()
	if _, err := training.Run(context.Background()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1 linear 4
	// 2 linear 4
}
