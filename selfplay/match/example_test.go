package match_test

import (
	"context"
	"fmt"
	"log"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
)

func ExampleRun() {
	player := selfplay.Player{Limits: selfplay.Limits{Nodes: 100}}
	result, err := match.Run(context.Background(), match.Options{A: player, B: player, Pairs: 5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Pairs)
	// Output: [0 0 5 0 0]
}
