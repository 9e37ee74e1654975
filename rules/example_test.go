package rules_test

import (
	"fmt"
	"log"

	"github.com/onekingshogi/oneking/rules"
)

func Example() {
	game, err := rules.ParseGame("startpos moves 7g7f", rules.Standard)
	if err != nil {
		log.Fatal(err)
	}
	// The bishop now attacks the King, so Gote must move it.
	position := game.Position()
	fmt.Println(position.InCheck(), position.LegalMoves())

	move, err := position.ReadMove("K-5d")
	if err != nil {
		log.Fatal(err)
	}
	if err := game.Play(move); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game, "is", game.Result())
	// Output:
	// true [5e4e 5e5d 5e6d 5e6e]
	// startpos moves 7g7f 5e5d is ongoing
}
