package eval_test

import (
	"fmt"
	"log"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

func ExampleWeights_Evaluate() {
	weights, err := eval.Load("material")
	if err != nil {
		log.Fatal(err)
	}
	// Gote has taken Sente's pawn with the King.
	game, err := rules.ParseGame("startpos moves 5g5f 5e5f", rules.Standard)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(weights.Evaluate(game.Position()))
	// Output: -210
}
