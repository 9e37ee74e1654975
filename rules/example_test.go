package rules_test

import (
	"fmt"

	"github.com/onekingshogi/oneking/rules"
)

func ExampleParseGame() {
	game, err := rules.ParseGame("startpos moves 7g7f", rules.Standard)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(game.Position().InCheck(), game.Position().LegalMoves())
	// Output: true [5e4e 5e5d 5e6d 5e6e]
}
