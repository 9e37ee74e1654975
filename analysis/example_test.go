package analysis_test

import (
	"context"
	"fmt"
	"log"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Games need not come from a dataset; for those that do, call Analyze.
func ExampleCollection_Summarize() {
	g, err := rules.ParseGame("4K4/9/4P4/9/p8/9/9/9/9 b G 1 moves G*5b", rules.Standard)
	if err != nil {
		log.Fatal(err)
	}
	games := analysis.Collection{Games: []dataset.Game{
		{Start: g.Start().SFEN(), Moves: g.Moves(), Result: g.Result(), Termination: g.Termination()},
	}}
	s, err := games.Summarize(context.Background(), analysis.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %.2f to %.2f %v\n", s.Terminations, s.SenteScore.Low, s.SenteScore.High, s.TooLittle)
	// Output: map[checkmate:1] 0.02 to 1.00 true
}
