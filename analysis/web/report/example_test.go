package report_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/web/report"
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
	lines := strings.Split(report.Text(summary), "\n")
	fmt.Println(lines[0])
	fmt.Println(lines[1])
	// Output:
	// These figures describe imported games, by players of unknown strength.
	// There are too few games to tell whether moving first helps.
}
