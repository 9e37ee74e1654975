package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/group"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/stats"
)

// setupFamily is one table of screened starts.
type setupFamily struct {
	Title, Note string
	Setups      []setupRow
}

type setupRow struct {
	analysis.Setup
	Anchor string // of its diagram
}

func (r setupRow) RangeText() string { return valueRange(r.Range) }

// valueRange writes the range of a theory's value. It is "" if that has no width or no bound.
func valueRange(value stats.Estimate) string {
	if value.Low == value.High || !value.Bounded() {
		return ""
	}
	return engineScore(int(value.Low)) + " to " + engineScore(int(value.High))
}

func (r setupRow) RankText() string {
	if r.Ranks[0] == r.Ranks[1] {
		return prose.Count(r.Ranks[0])
	}
	return fmt.Sprintf("%d to %d", r.Ranks[0], r.Ranks[1])
}

var setupFamilies = map[string]setupFamily{
	"king":     {Title: "The King on another square", Note: "A square that Sente attacks is not valid. On one that Gote attacks, Sente begins in check."},
	"pie":      {Title: "First moves as pie-rule offers", Note: "One player makes the move, and the other picks a side. So the move to offer is the most even one."},
	"handicap": {Title: "Handicaps", Note: "Sente still moves first, and the piece is out of the game. The pawn on 7g must stay, or the bishop would attack the King."},
}

func (p studyPage) SetupFamilies() (all []setupFamily) {
	for _, setups := range group.By(p.Setups, func(s analysis.Setup) string { return s.Family }) {
		family := setupFamilies[setups[0].Family]
		for i, s := range setups {
			family.Setups = append(family.Setups, setupRow{s, fmt.Sprintf("%s-%d", s.Family, i+1)})
		}
		all = append(all, family)
	}
	return all
}

// fairestSetups names the played set-ups that may be even, those with the tightest bound first.
func (p studyPage) fairestSetups() finding {
	played := slices.DeleteFunc(slices.Clone(p.Setups), func(s analysis.Setup) bool { return s.Cell == "" || p.Cell(s.Cell).TooLittle })
	screened := prose.Plural(len(p.Setups), "set-up")
	if len(played) == 0 {
		best := slices.MinFunc(p.Setups, func(a, b analysis.Setup) int {
			return max(a.SenteValue, -a.SenteValue) - max(b.SenteValue, -b.SenteValue)
		})
		return finding{"No set-up has games enough for a verdict.",
			fmt.Sprintf("Of %s screened, the most even by theory is “%s”, where Sente's value is %s.", screened, best.Name, valueText(best.SenteValue))}
	}
	// The further end of the interval ranks them, so that a wide one cannot win by luck.
	worst := func(s analysis.Setup) float64 {
		score := p.Cell(s.Cell).SenteScore
		return max(score.High-0.5, 0.5-score.Low)
	}
	slices.SortStableFunc(played, func(a, b analysis.Setup) int { return cmp.Compare(worst(a), worst(b)) })
	var even, scores []string
	for _, s := range played {
		score := p.Cell(s.Cell).SenteScore
		scores = append(scores, s.Name+": "+percent.estimate(score))
		if !score.Excludes(0.5) {
			even = append(even, "“"+s.Name+"”")
		}
	}
	a := finding{
		fmt.Sprintf("No set-up that was played is even. The nearest is “%s”.", played[0].Name),
		fmt.Sprintf("Of %s screened, %d had games enough. Sente's score, %s.", screened, len(played), strings.Join(scores[:min(6, len(scores))], "; ")),
	}
	if even != nil {
		a.Headline = fmt.Sprintf("%s may be even: %s.", prose.Plural(len(even), "set-up"), prose.List(even))
	}
	return a
}

// setupLines lists the most even set-ups of each family for a terminal.
func (p studyPage) setupLines() (lines []string) {
	const most = 5
	for _, family := range p.SetupFamilies() {
		var items []string
		for _, r := range family.Setups[:min(most, len(family.Setups))] {
			items = append(items, fmt.Sprintf("%s (%s)", r.Name, strings.TrimSuffix(engineScore(r.SenteValue)+"; "+r.RangeText(), "; ")))
		}
		lines = append(lines, family.Title+", the most even by Sente's value:", "  "+strings.Join(items, ", "))
	}
	return lines
}
