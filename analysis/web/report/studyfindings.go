package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/stats"
)

// minTested is how many independent games both cells need for their difference to be tested.
const minTested = 10

// Findings begin with the verdict of the lead cell: the strongest of the first rules and start,
// unless a weaker one has over three times its games. If that cell gives no verdict, they
// begin with the largest effect of the rules, the strength or the start.
func (p studyPage) Findings() []finding {
	lead := p.Variants[0][0]
	for _, c := range p.Variants[0] {
		if 3*c.Games >= lead.Games {
			lead = c
		}
	}
	first := advantage(lead.Summary)
	first.Detail = fmt.Sprintf("Under %s at %s, %s Draws: %s.", p.fullName(lead), strength(lead.Conditions), first.Detail, percent.estimate(lead.DrawRate))
	if n := len(lead.Replicas); n > 0 {
		first.Detail = strings.TrimSpace(fmt.Sprintf("%s The games are by %s. %s", first.Detail, prose.Plural(n, "replica"), replicaChoices(lead.Summary)))
	}
	var effects []effect
	for _, table := range p.DifferenceTables() {
		if table.in != "start" || p.Setups == nil {
			effects = append(effects, p.effect(table.Name, table.Rows))
		}
	}
	slices.SortStableFunc(effects, func(a, b effect) int { return cmp.Compare(b.size, a.size) })
	var all []finding
	if p.Setups != nil {
		all = append(all, p.fairestSetups())
	}
	if rows := p.RulesRows(); rows != nil && p.TriesChanges() {
		all = append(all, evenRules(rows))
	}
	for _, e := range effects {
		all = append(all, e.finding)
	}
	if len(p.Sensitivity) > 0 {
		all = append(all, p.robustness())
	}
	if lead.TooLittle && len(effects) > 0 && effects[0].size > 0 {
		return append(all, first)
	}
	return slices.Insert(all, 0, first)
}

// effect is what changing one condition does. Its size is that of the largest change
// which is more than chance, or 0.
type effect struct {
	finding
	size float64
}

// change is one figure's difference between two cells.
type change struct {
	figure string
	row    differenceRow
	by     stats.Estimate
}

const scoreFigure, drawFigure = "Sente's score", "The draw rate"

func (p studyPage) testable(d analysis.Difference) bool {
	return d.Replicas > 1 || min(p.Cell(d.Cell).EffectiveGames, p.Cell(d.Base).EffectiveGames) >= minTested
}

// changes returns the rows' changes in Sente's score and in the draw rate, the largest first.
func changes(rows []differenceRow) (all []change) {
	for _, row := range rows {
		all = append(all, change{scoreFigure, row, row.SenteScore}, change{drawFigure, row, row.DrawRate})
	}
	slices.SortStableFunc(all, func(a, b change) int { return cmp.Compare(math.Abs(b.by.Value), math.Abs(a.by.Value)) })
	return all
}

// effect names only the differences that are significant after Bonferroni's correction.
func (p studyPage) effect(condition string, rows []differenceRow) effect {
	tested := slices.DeleteFunc(slices.Clone(rows), func(row differenceRow) bool { return !p.testable(row.Difference) })
	if len(tested) == 0 {
		a := finding{fmt.Sprintf("The cells are too small to show what changes with %s.", condition),
			fmt.Sprintf("No difference was tested, since that takes %d independent games in both cells.", minTested)}
		if largest := changes(rows)[0]; largest.by.Value != 0 {
			a.Detail += fmt.Sprintf(" %s differs most, by %s points for %s.", largest.figure, points.number(largest.by.Value), largest.row.Label)
		}
		return effect{finding: a}
	}
	found := slices.DeleteFunc(changes(tested), func(c change) bool { return !c.by.StandsOutAcross(0, len(tested), c.row.Replicas) })
	e := effect{finding: finding{
		fmt.Sprintf("These games cannot tell that Sente's score changes with %s.", condition),
		fmt.Sprintf("Of %s tested, none is larger than chance allows.", prose.Plural(len(tested), "difference")),
	}}
	if len(found) > 0 {
		top := found[0]
		e.size = math.Abs(top.by.Value)
		e.Headline = fmt.Sprintf("%s changes with %s: by %s points for %s.", top.figure, condition, points.number(top.by.Value), top.row.Label)
		e.Detail = listChanges(found, scoreFigure) + " " + listChanges(found, drawFigure)
	}
	if untested := len(rows) - len(tested); untested > 0 {
		e.Detail += fmt.Sprintf(" The cells were too small to test %s.", prose.Plural(untested, "other difference"))
	}
	return e
}

// listChanges lists the largest changes in one figure.
func listChanges(all []change, figure string) string {
	const most = 3
	var items []string
	for _, c := range all {
		if c.figure == figure {
			items = append(items, fmt.Sprintf("%s: %s", c.row.Label, points.estimate(c.by)))
		}
	}
	if items == nil {
		return figure + " differs no more than chance allows."
	}
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
	}
	return fmt.Sprintf("%s, in points, %s.", figure, strings.Join(items, "; "))
}

// robustness says how far Sente's score moves with the margin and the weights.
func (p studyPage) robustness() finding {
	var items, moved []string
	most, tested := 0.0, true
	for _, v := range p.Sensitivity {
		d := v.Difference
		items = append(items, variationName(v)+": "+points.estimate(d.SenteScore))
		most = max(most, math.Abs(d.SenteScore.Value))
		if !p.testable(d) {
			tested = false
		} else if name := "the " + d.In; d.SenteScore.StandsOutAcross(0, len(p.Sensitivity), d.Replicas) && !slices.Contains(moved, name) {
			moved = append(moved, name)
		}
	}
	base := p.Cell(p.Sensitivity[0].Difference.Base)
	a := finding{Detail: fmt.Sprintf("Against %s at %s, in points, %s.", p.fullName(base), strength(base.Conditions), strings.Join(items, "; "))}
	switch {
	case moved != nil:
		a.Headline = fmt.Sprintf("Sente's score depends on %s.", prose.List(moved))
	case !tested:
		a.Headline = "The cells are too small to show how far the method moves Sente's score."
	default:
		a.Headline = fmt.Sprintf("Varying the method moves Sente's score by up to %s points, which chance allows.", tenths.number(100*most))
	}
	return a
}

func variationName(v analysis.Variation) string {
	if v.Difference.In == "margin" {
		return "margin " + v.Settings["margin"]
	}
	return "weights " + v.WeightNames(" against ")
}
