package tuning_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/tuning"
)

func ExampleFit() {
	dir, err := os.MkdirTemp("", "games")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	ctx := context.Background()
	if _, err := selfplay.Run(ctx, selfplay.Options{Out: dir, Games: 20, Nodes: 50, Setup: selfplay.Setup{Seed: new(uint64(1))}}); err != nil {
		log.Fatal(err)
	}
	fit, err := tuning.Fit(ctx, tuning.Options{Settings: tuning.DefaultSettings(), Data: []string{dir}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(fit.Weights.Model(), "from", fit.Start, fit.After.Training < fit.Before.Training)
	// Output: linear from material true
}
