package eval_test

import (
	"fmt"
	"log"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

func Example() {
	weights, err := eval.Load("material")
	if err != nil {
		log.Fatal(err)
	}
	// Gote has taken Sente's pawn with the King.
	game, err := rules.ParseGame("startpos moves 5g5f 5e5f", rules.Standard)
	if err != nil {
		log.Fatal(err)
	}
	score := weights.Evaluate(game.Position())
	fmt.Printf("%d for Sente, a winning chance of %.0f%%\n", score, 100*eval.WinningChance(score))
	// Output: -210 for Sente, a winning chance of 47%
}
