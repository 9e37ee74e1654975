package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/web"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/tuning/spsa"
)

// PublishSPSA writes index.html and spsa.json.
func PublishSPSA(folder *store.Folder, r spsa.Result) error {
	return publish(folder, "spsa", r, spsaPage{r}, web.Page{Title: "search parameters"})
}

// SPSAText returns the tuned values as lines for a terminal.
func SPSAText(r spsa.Result) string {
	p, table := spsaPage{r}, "parameter\tstart\tvalue\tchange\tchance\n"
	for _, row := range p.Rows() {
		table += fmt.Sprintf("%s\t%d\t%d\t%+d\t±%s", row.Name, row.Start, row.Value, row.Value-row.Start, tenths.number(row.Chance))
		if row.Moved() {
			table += "\tbeyond chance"
		}
		table += "\n"
	}
	return terminalText(slices.Concat([]string{p.Conditions(), ""}, strings.Split(alignColumns(table), "\n"), []string{p.Summary()}, r.Notes))
}

// spsaPage is what templates/spsa.html shows.
type spsaPage struct{ spsa.Result }

func (p spsaPage) Conditions() string {
	return fmt.Sprintf("%s of games by the weights %s at %s, under the rules %v (seed %d).", prose.Plural(p.Pairs, "pair"), p.Weights, p.Limits, p.Rules, p.Seed)
}

func (p spsaPage) Summary() string {
	moved := len(slices.DeleteFunc(p.Rows(), func(row spsa.Parameter) bool { return !row.Moved() }))
	return fmt.Sprintf("%d of %s moved beyond chance. About one in twenty does so by luck, and only a match against the start can show a gain.",
		moved, prose.Plural(len(p.Parameters), "parameter"))
}

// Rows puts first the parameters that moved the most steps.
func (p spsaPage) Rows() []spsa.Parameter {
	steps := func(q spsa.Parameter) float64 { return math.Abs(q.Path[len(q.Path)-1]-float64(q.Start)) / q.Step }
	return slices.SortedStableFunc(slices.Values(p.Parameters), func(a, b spsa.Parameter) int { return cmp.Compare(steps(b), steps(a)) })
}

// Path plots a parameter with the limits of chance, so that noise looks like noise.
func (p spsaPage) Path(q spsa.Parameter) *chart {
	value, low, high := series{name: "value"}, series{name: "lower limit of chance"}, series{name: "upper limit"}
	for i, pairs := range p.PathPairs {
		chance := q.Step * p.PathChance[i]
		value.points = append(value.points, pointAt(pairs, q.Path[i]))
		low.points = append(low.points, pointAt(pairs, max(float64(q.Min), float64(q.Start)-chance)))
		high.points = append(high.points, pointAt(pairs, min(float64(q.Max), float64(q.Start)+chance)))
	}
	title := fmt.Sprintf("%s: from %d to %d", q.Name, q.Start, q.Value)
	return plot{title: title, xLabel: "pairs", unit: tenths, series: []series{value, low, high}, level: new(float64(q.Start))}.draw()
}
