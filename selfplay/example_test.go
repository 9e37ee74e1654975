package selfplay_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/onekingshogi/oneking/selfplay"
)

func ExampleRun() {
	dir, err := os.MkdirTemp("", "games")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	for _, games := range []int{4, 6} {
		result, err := selfplay.Run(context.Background(), selfplay.Options{Out: dir, Games: games, Nodes: 100})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Games, "games, of which", result.Played, "are new")
	}
	// Output:
	// 4 games, of which 4 are new
	// 6 games, of which 2 are new
}
