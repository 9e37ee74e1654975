package study_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/onekingshogi/oneking/analysis/study"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

func ExampleRun() {
	dir, err := os.MkdirTemp("", "study")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	weights, err := eval.Load("best")
	if err != nil {
		log.Print(err)
		return
	}
	result, err := study.Run(context.Background(), study.Options{
		Out: dir, Rules: []rules.Rules{rules.Standard, rules.Ko}, Nodes: []int64{50}, Games: 4, Weights: weights,
	})
	if err != nil {
		log.Print(err)
		return
	}
	for _, d := range result.Differences {
		fmt.Println(d.Cell, "against", d.Base)
	}
	// Output: ko-50 against standard-50
}
