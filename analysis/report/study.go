package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/onekingshogi/oneking/analysis"
)

// WriteStudy puts index.html and study.json in dir, which the caller must hold.
// The study must have a cell.
func WriteStudy(dir string, s *analysis.Study) error {
	return writeFiles(dir, jsonFile("study.json", s), pageFile("study.html", newStudyPage(s)))
}

// StudyText returns a study's findings and its table as lines for a terminal.
func StudyText(s *analysis.Study) string {
	p := newStudyPage(s)
	var lines []string
	for _, a := range p.Findings() {
		lines = append(lines, a.Headline, "  "+a.Detail)
	}
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "\nrules\tnodes\tgames\tSente's score\tdraws\tunfinished\tmedian plies")
	for _, c := range s.Cells {
		fmt.Fprintf(w, "%s\t%d\t%d\t%s\t%s\t%s\t%.0f\n", p.Variant(c), c.Nodes, c.Games,
			percent.estimate(c.SenteScore), percent.number(c.DrawRate.Value), percent.number(c.UnfinishedRate.Value), c.Length.Median.Value)
	}
	_ = w.Flush() // a strings.Builder takes every write
	lines = append(lines, strings.Split(table.String(), "\n")...)
	for i, start := range p.Starts() {
		lines = append(lines, fmt.Sprintf("Start %d: %s", i+1, start))
	}
	return terminalText(append(lines, p.ConditionsLine()))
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
	if len(refitted) > 0 {
		weights += ", refitted for " + andList(refitted)
	} else if len(p.Refits) > 0 {
		weights += ", which no refit beat"
	}
	return fmt.Sprintf("Weights %s; openings %s; seed %d; %s, %s distinct in the least varied cell. Intervals are 95%%.",
		weights, p.Cells[0].Opening, p.Seed, plural(games, "game"), percent.number(leastDistinct))
}

// Findings lead with the cell of the first rules and start. It is the strongest
// one, unless a weaker one has over three times its games.
func (p studyPage) Findings() []finding {
	lead := p.groups[0][0]
	for _, c := range p.groups[0] {
		if 3*c.Games >= lead.Games {
			lead = c
		}
	}
	first := advantage(lead.Summary)
	first.Detail = fmt.Sprintf("Under %s at %s, %s Draws: %s.", p.Variant(lead), strength(lead.Conditions), first.Detail, percent.estimate(lead.DrawRate))
	all := []finding{first}
	for _, in := range conditions {
		if a, found := p.effect(in); found {
			all = append(all, a)
		}
	}
	return all
}

// condition is a way in which cells differ.
type condition struct{ in, Name string }

var conditions = []condition{{"rules", "the rules"}, {"nodes", "strength"}, {"start", "the start"}}

// effect says what changing one condition does. It names only the differences
// that are significant after Bonferroni's correction.
func (p studyPage) effect(c condition) (finding, bool) {
	rows := p.differenceRows(c.in)
	if len(rows) == 0 {
		return finding{}, false
	}
	var scores, draws []string
	for _, row := range rows {
		if min(p.cell(row.Cell).EffectiveGames, p.cell(row.Base).EffectiveGames) < analysis.MinGames {
			continue
		}
		if row.SenteScore.StandsOut(0, len(rows)) {
			scores = append(scores, fmt.Sprintf("%s: %s", row.Label, points.number(row.SenteScore.Value)))
		}
		if row.DrawRate.StandsOut(0, len(rows)) {
			draws = append(draws, fmt.Sprintf("%s: %s", row.Label, points.number(row.DrawRate.Value)))
		}
	}
	a := finding{Headline: fmt.Sprintf("These games cannot tell that Sente's score changes with %s.", c.Name)}
	a.Detail = fmt.Sprintf("Of %s, none is larger than chance allows.", plural(len(rows), "difference"))
	if len(scores) > 0 {
		a = finding{fmt.Sprintf("Sente's score changes with %s.", c.Name), "In points, " + firstFew(scores)}
	}
	if len(draws) > 0 {
		a.Detail += " The draw rate changes. In points, " + firstFew(draws)
	}
	return a, true
}

// firstFew lists the first few items, and ends the sentence.
func firstFew(items []string) string {
	const most = 3
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(items, "; ") + "."
}
