package match_test

import (
	"context"
	"fmt"
	"log"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
)

func ExampleSummarize() {
	stats, err := match.Summarize(match.Counts{40, 3, 101, 2, 74}, &match.SPRT{NElo0: 0, NElo1: 10})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Elo %v, LLR %.2f: %s\n", stats.Elo, *stats.LLR, stats.Verdict)
	// Output: Elo +53.3 (95%: +20.4 to +87.2), LLR 1.70: inconclusive
}

func ExampleRun() {
	player := selfplay.Player{Limits: selfplay.Limits{Nodes: 100}}
	result, err := match.Run(context.Background(), match.Options{A: player, B: player, Pairs: 5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Pairs)
	// Output: [0 0 5 0 0]
}
