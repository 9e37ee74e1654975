package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
)

// comparedFigure is how a page writes one of the figures that replicas compare.
type comparedFigure struct {
	key         analysis.Figure
	name        string
	unit        unit
	more, less  string // an effect, in words
	explanation string // only for those that no other table has
}

var comparedFigures = []comparedFigure{
	{analysis.SenteScore, "", percent, "better for Sente", "better for Gote", ""},
	{analysis.DrawRate, "", percent, "more draws", "fewer draws", ""},
	{analysis.MutualCheck, "", percent, "more mutual perpetual check", "less mutual perpetual check", ""},
	{analysis.MeanLength, "", tenths, "more plies", "fewer plies", ""},
	{analysis.Depth, "Depth", elo, "more Elo from twice the search", "less Elo from twice the search",
		"The Elo that twice the nodes gain. The more it is, and the better it holds up with strength, the more the game rewards thought."},
	{analysis.PlayableMoves, "Playable first moves", tenths, "more playable first moves", "fewer playable first moves",
		fmt.Sprintf("Those that a replica's theory puts within %d score points of the best.", analysis.PlayableMargin)},
	{analysis.PlayableOpenings, "Playable openings", tenths, "more playable openings", "fewer playable openings",
		fmt.Sprintf("The ways to play the first %d plies in which neither player gives away more than that.", analysis.OpeningPlies)},
	{analysis.Comebacks, "", percent, "more comebacks", "fewer comebacks", ""},
	{analysis.LeadChanges, "", hundredths, "more lead changes", "fewer lead changes", ""},
}

// designMeasures are the figures that only a cell with replicas has.
func designMeasures(c analysis.Cell) (list []measure) {
	for _, f := range comparedFigures {
		if e, known := c.Figures[f.key]; known && f.name != "" {
			list = append(list, measure{Name: f.name, unit: f.unit, Estimate: e, Explanation: f.explanation})
		}
	}
	return list
}

// rulesRow is a set of rules at the highest strength, against the first.
type rulesRow struct {
	analysis.Cell
	Description string
	Depths      []string // at each strength
	// Effects is nil for the first rules.
	Effects []string
}

// Mutual is the share of the games that end by mutual perpetual check.
func (r rulesRow) Mutual() stats.Estimate { return r.Figures[analysis.MutualCheck] }

// Value writes the theories' value of the start. It is nil if there are none.
func (r rulesRow) Value() *figure {
	if r.TheoryValue == nil {
		return nil
	}
	return &figure{engineScore(int(r.TheoryValue.Value)), cmp.Or(valueRange(*r.TheoryValue), noInterval)}
}

// RulesRows compares the rules from the first start. It is nil unless replicas played several.
func (p studyPage) RulesRows() (rows []rulesRow) {
	if p.oneRuleSet || !p.Replicated() {
		return nil
	}
	variants := slices.DeleteFunc(slices.Clone(p.Variants), func(cells []analysis.Cell) bool { return cells[0].Start != p.Cells[0].Start })
	for _, cells := range variants {
		row := rulesRow{Cell: cells[len(cells)-1]}
		for _, rule := range row.Rules.List() {
			row.Description += rule.Description + " "
		}
		for _, c := range cells {
			if depth, known := c.Figures[analysis.Depth]; known {
				row.Depths = append(row.Depths, elo.estimate(depth)+" at "+prose.Count(c.Nodes))
			}
		}
		if at := slices.IndexFunc(p.Differences, func(d analysis.Difference) bool { return d.In == "rules" && d.Cell == row.Name }); at >= 0 {
			row.Effects = p.effects(p.Differences[at], len(variants)-1)
		}
		rows = append(rows, row)
	}
	return rows
}

// effects lists the figures whose difference is significant, as one of several sets of rules.
func (p studyPage) effects(d analysis.Difference, among int) []string {
	var list []string
	for _, f := range comparedFigures {
		if by, known := d.Figures[f.key]; known && by.StandsOutAcross(0, among, d.Replicas) {
			word := f.more
			if by.Value < 0 {
				word = f.less
			}
			list = append(list, fmt.Sprintf("%s: %s against %s", word, f.unit.value(p.Cell(d.Cell).Figures[f.key].Value), f.unit.value(p.Cell(d.Base).Figures[f.key].Value)))
		}
	}
	if list == nil {
		return []string{"none that these replicas can show"}
	}
	return list
}

// TriesChanges reports whether any cell changes the inventor's game, and does not just read it another way.
func (p studyPage) TriesChanges() bool {
	return slices.ContainsFunc(p.Departures().List(), func(rule rules.Rule) bool { return !rule.Reading })
}

// evenRules names the rules that may give an even contest which mutual perpetual check does not decide.
func evenRules(rows []rulesRow) finding {
	const rare, contest = 0.05, 0.5
	var names, scores []string
	for _, r := range rows {
		if !r.TooLittle && !r.SenteScore.Excludes(0.5) && r.Mutual().Value < rare && r.DrawRate.Value+r.UnfinishedRate.Value < contest {
			names, scores = append(names, r.Rules.String()), append(scores, fmt.Sprintf("%s: %s", r.Rules, percent.estimate(r.SenteScore)))
		}
	}
	test := "That takes an interval of Sente's score that holds 50%, under 5% of the games ending so, and most of them won."
	if names == nil {
		return finding{"None of these rules is shown to give an even game without mutual perpetual check.", test}
	}
	return finding{
		fmt.Sprintf("The game may be even, without mutual perpetual check, under %s.", prose.List(names)),
		fmt.Sprintf("%s Sente's score, %s.", test, strings.Join(scores, "; ")),
	}
}

// rulesLines lists each set of rules' effects for a terminal.
func (p studyPage) rulesLines() (lines []string) {
	for i, r := range p.RulesRows() {
		if i == 0 {
			lines = append(lines, fmt.Sprintf("Significant effects against %s, at %s:", r.Rules, strength(r.Conditions)))
		} else {
			lines = append(lines, fmt.Sprintf("  %s: %s", r.Rules, strings.Join(r.Effects, "; ")))
		}
	}
	return lines
}
