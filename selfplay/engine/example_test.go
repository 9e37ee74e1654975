package engine_test

import (
	"context"
	"fmt"
	"log"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

func Example() {
	weights, err := eval.Load("best")
	if err != nil {
		log.Fatal(err)
	}
	e, err := engine.New(engine.Options{Weights: weights})
	if err != nil {
		log.Fatal(err)
	}
	game, err := rules.ParseGame("8K/9/7SG/9/9/9/9/p8/9 b - 1", rules.Standard)
	if err != nil {
		log.Fatal(err)
	}
	best := e.Search(context.Background(), game, engine.Limits{Nodes: 10_000}).Lines[0]
	fmt.Println("mate in", engine.Mate-best.Score)
	// Output: mate in 1
}
