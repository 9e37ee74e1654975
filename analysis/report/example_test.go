package report_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/report"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func ExampleText() {
	resigned := dataset.Game{Start: rules.StartSFEN, Result: rules.GoteWins, Termination: rules.Resignation}
	games := analysis.Collection{Games: []dataset.Game{resigned}}
	summary, err := games.Summarize(context.Background(), analysis.Options{})
	if err != nil {
		log.Fatal(err)
	}
	verdict, _, _ := strings.Cut(report.Text(summary), "\n")
	fmt.Println(verdict)
	// Output: These games are too little to tell whether moving first helps.
}
