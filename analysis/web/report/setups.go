package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
)

// setupFamily is one table of screened starts.
type setupFamily struct {
	Title, Note string
	Rows        []setupRow
}

type setupRow struct {
	analysis.Setup
	Played *analysis.Cell // nil if it was only screened
}

var setupFamilies = map[string]setupFamily{
	"king":     {Title: "The King on another square", Note: "A square that Sente attacks is not valid. On one that Gote attacks, Sente begins in check."},
	"pie":      {Title: "First moves as pie-rule offers", Note: "One player makes the move, and the other picks a side. So the move to offer is the most even one."},
	"handicap": {Title: "Handicaps", Note: "Sente still moves first, and the piece is out of the game. The pawn on 7g must stay, or the bishop would attack the King."},
}

func (p studyPage) SetupFamilies() (all []setupFamily) {
	for i, s := range p.Setups {
		if i == 0 || s.Family != p.Setups[i-1].Family {
			all = append(all, setupFamilies[s.Family])
		}
		row, family := setupRow{Setup: s}, &all[len(all)-1]
		if s.Cell != "" {
			row.Played = new(p.cell(s.Cell))
		}
		family.Rows = append(family.Rows, row)
	}
	return all
}

// fairestSetups names the played set-ups that may be even, those with the tightest bound first.
func (p studyPage) fairestSetups() finding {
	var played []setupRow
	for _, family := range p.SetupFamilies() {
		played = append(played, slices.DeleteFunc(family.Rows, func(r setupRow) bool { return r.Played == nil || r.Played.TooLittle })...)
	}
	screened := plural(len(p.Setups), "set-up")
	if len(played) == 0 {
		best := slices.MinFunc(p.Setups, func(a, b analysis.Setup) int {
			return max(a.SenteValue, -a.SenteValue) - max(b.SenteValue, -b.SenteValue)
		})
		return finding{"No set-up has games enough for a verdict.",
			fmt.Sprintf("Of %s screened, the most even by theory is “%s”, where Sente's value is %s.", screened, best.Name, valueText(best.SenteValue))}
	}
	// The further end of the interval ranks them, so that a wide one cannot win by luck.
	worst := func(r setupRow) float64 {
		return math.Max(r.Played.SenteScore.High-0.5, 0.5-r.Played.SenteScore.Low)
	}
	slices.SortStableFunc(played, func(a, b setupRow) int { return cmp.Compare(worst(a), worst(b)) })
	var even, scores []string
	for _, r := range played {
		if scores = append(scores, r.Name+": "+percent.estimate(r.Played.SenteScore)); !r.Played.SenteScore.Excludes(0.5) {
			even = append(even, "“"+r.Name+"”")
		}
	}
	a := finding{
		fmt.Sprintf("No set-up that was played is even. The nearest is “%s”.", played[0].Name),
		fmt.Sprintf("Of %s screened, %d had games enough. Sente's score, %s.", screened, len(played), strings.Join(scores[:min(6, len(scores))], "; ")),
	}
	if even != nil {
		a.Headline = fmt.Sprintf("%s may be even: %s.", plural(len(even), "set-up"), andList(even))
	}
	return a
}

// setupLines lists the most even set-ups of each family for a terminal.
func (p studyPage) setupLines() (lines []string) {
	const most = 5
	for _, family := range p.SetupFamilies() {
		var items []string
		for _, r := range family.Rows[:min(most, len(family.Rows))] {
			items = append(items, fmt.Sprintf("%s (%s)", r.Name, engineScore(&r.SenteValue)))
		}
		lines = append(lines, family.Title+", the most even by Sente's value:", "  "+strings.Join(items, ", "))
	}
	return lines
}
