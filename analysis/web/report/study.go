package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/web"
	"github.com/onekingshogi/oneking/internal/store"
)

// PublishStudy writes index.html and study.json. The study must have a cell.
func PublishStudy(folder *store.Folder, s *analysis.Study) error {
	return publish(folder, "study", s, newStudyPage(s), web.Page{Title: "balance study"})
}

// StudyText returns a study's findings and its table as lines for a terminal.
func StudyText(s *analysis.Study) string {
	p := newStudyPage(s)
	lines := slices.Concat(findingLines(s.Describes, p.Findings()), p.rulesLines(), p.setupLines(), p.tableLines())
	for _, c := range p.Starts() {
		if c.Start != usualStart {
			lines = append(lines, fmt.Sprintf("Start “%s”: %s", startName(c), c.Start))
		}
	}
	return terminalText(append(lines, p.ConditionsLine()))
}

func (p studyPage) tableLines() []string {
	w := new(strings.Builder)
	fmt.Fprintf(w, "\n%s\tnodes\tgames\tSente's score\tdraws\tunfinished\tmedian plies", strings.ToLower(p.VariantHeading()))
	if p.Training != "" {
		fmt.Fprint(w, "\treplicas' scores")
	} else if p.FromTheory() {
		fmt.Fprint(w, "\tlines")
	}
	row := func(label string, c analysis.Cell) {
		fmt.Fprintf(w, "\n%s\t%d\t%d\t%s\t%s\t%s\t%s", label, c.Nodes, c.Games,
			percent.estimate(c.SenteScore), percent.value(c.DrawRate.Value), percent.value(c.UnfinishedRate.Value), whole.number(c.Length.Median.Value))
		if p.Training != "" {
			fmt.Fprint(w, "\t", replicaScores(c))
		} else if p.FromTheory() {
			fmt.Fprintf(w, "\t%d", c.Lines)
		}
	}
	for _, c := range slices.Concat(p.Variants...) {
		row(p.Variant(c), c)
	}
	for _, v := range p.Sensitivity {
		row(p.Variant(v.Cell)+", "+variationName(v), v.Cell)
	}
	return strings.Split(alignColumns(w.String()+"\n"), "\n")
}

// ConditionsLine states the conditions that the cells share.
func (p studyPage) ConditionsLine() string {
	games, leastDistinct := 0, 1.0
	for _, c := range p.Cells {
		games, leastDistinct = games+c.Games, min(leastDistinct, float64(c.DistinctGames)/float64(c.Games))
	}
	var refitted []string
	for _, r := range p.Refits {
		if r.Kept {
			refitted = append(refitted, r.Rules.String())
		}
	}
	weights := p.Weights
	switch {
	case p.Training != "":
		weights += ", trained by each replica under each set of rules (" + p.Training + ")"
	case len(refitted) > 0:
		weights += ", refitted for " + prose.List(refitted)
	case len(p.Refits) > 0:
		weights += ", which no refit beat"
	}
	return fmt.Sprintf("Weights %s; openings %s; seed %d; %s, %s distinct in the least varied cell. Intervals are 95%%.",
		weights, p.Cells[0].Opening, p.Seed, prose.Plural(games, "game"), percent.value(leastDistinct))
}
