package openings_test

import (
	"context"
	"fmt"
	"log"

	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func ExampleBuild() {
	var games []dataset.Game
	for _, moves := range []string{"2g2f 8c8d", "2g2f 1c1d", "1g1f 1c1d"} {
		g, err := rules.ParseGame("startpos moves "+moves, rules.Standard)
		if err != nil {
			log.Fatal(err)
		}
		games = append(games, dataset.Game{Start: rules.StartSFEN, Moves: g.Moves(), Result: rules.GoteWins, Termination: rules.Resignation})
	}
	tree, err := openings.Build(context.Background(), games, openings.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range tree.Root().Moves {
		next, _ := tree.Find(e.To)
		fmt.Println(e.Move, e.Games, len(next.Moves))
	}
	// Output:
	// 2g2f 2 2
	// 1g1f 1 1
}
