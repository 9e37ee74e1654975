package report

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/group"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/diagram"
)

// studyPage is what templates/study.html shows. A variant is a set of rules with
// a start; its cells differ in strength.
type studyPage struct {
	*analysis.Study
	Variants   [][]analysis.Cell
	starts     []analysis.Cell // the first of each start
	nodes      []int64         // the strengths, in order
	oneRuleSet bool
}

func newStudyPage(s *analysis.Study) studyPage {
	p := studyPage{Study: s, Variants: group.By(s.Cells, func(c analysis.Cell) string { return c.Rules.String() + " " + c.Start })}
	for _, cells := range group.By(s.Cells, func(c analysis.Cell) string { return c.Start }) {
		p.starts = append(p.starts, cells[0])
	}
	for _, c := range s.Cells {
		p.nodes = append(p.nodes, c.Nodes)
	}
	slices.Sort(p.nodes)
	p.nodes = slices.Compact(p.nodes)
	p.oneRuleSet = !slices.ContainsFunc(s.Cells, func(c analysis.Cell) bool { return c.Rules != s.Cells[0].Rules })
	return p
}

// Cell finds a cell or a variation.
func (p studyPage) Cell(name string) analysis.Cell {
	for _, v := range p.Sensitivity {
		if v.Name == name {
			return v.Cell
		}
	}
	return p.Cells[slices.IndexFunc(p.Cells, func(c analysis.Cell) bool { return c.Name == name })]
}

// ByEngine groups the cells by the signature of the engine that played them.
func (p studyPage) ByEngine() [][]analysis.Cell {
	return group.By(p.Cells, func(c analysis.Cell) string { return c.Engine })
}

// FromTheory reports whether the cells follow theories.
func (p studyPage) FromTheory() bool { return p.Cells[0].FromTheory() }

// Starts has a cell for each start position, unless the usual one is the only one.
func (p studyPage) Starts() []analysis.Cell {
	if len(p.starts) == 1 && p.starts[0].Start == usualStart {
		return nil
	}
	return p.starts
}

const usualStart = "startpos"

func startName(c analysis.Cell) string {
	if c.Start == usualStart {
		return cmp.Or(c.StartName, "usual start")
	}
	return cmp.Or(c.StartName, c.Start)
}

// startDiagram draws where a POSITION ends, and marks the squares that differ from the usual
// start. It is empty if the text is not a POSITION.
func startDiagram(position string, r rules.Rules) template.HTML {
	game, err := rules.ParseGame(position, r)
	if err != nil {
		return ""
	}
	const mostMarked = 8 // a position with more changes is not a variation of the usual start
	marked := slices.Collect(game.Position().Differences(new(rules.Start(r))).All())
	if len(marked) > mostMarked {
		marked = nil
	}
	return template.HTML(diagram.SVG(game.Position(), diagram.Options{Marked: marked}))
}

// fullName names a cell's rules, and its start unless that is always the usual one.
func (p studyPage) fullName(c analysis.Cell) string {
	if p.Starts() == nil {
		return c.Rules.String()
	}
	return fmt.Sprintf("%s (%s)", c.Rules, startName(c))
}

// Variant names what sets a cell's rules and start apart from the others'.
func (p studyPage) Variant(c analysis.Cell) string {
	switch {
	case len(p.starts) == 1:
		return c.Rules.String()
	case p.oneRuleSet:
		return startName(c)
	}
	return p.fullName(c)
}

func (p studyPage) VariantHeading() string {
	if len(p.starts) > 1 && p.oneRuleSet {
		return "Start"
	}
	return "Rules"
}

// Departures are those that are in force in any cell.
func (p studyPage) Departures() (all rules.Rules) {
	for _, c := range p.Cells {
		all |= c.Rules
	}
	return all
}

func senteScore(c analysis.Cell) stats.Estimate { return c.SenteScore }

type sensitivityRow struct {
	analysis.Cell
	Label  string
	Change *stats.Estimate // nil for the baseline
}

// SensitivityRows are the varied cell, and then its variations.
func (p studyPage) SensitivityRows() []sensitivityRow {
	if len(p.Sensitivity) == 0 {
		return nil
	}
	base := p.Cell(p.Sensitivity[0].Difference.Base)
	name := fmt.Sprintf("%s at %s, margin %s, weights %s", p.Variant(base), prose.Plural(base.Nodes, "node"), base.Settings["margin"], base.WeightNames(" against "))
	rows := []sensitivityRow{{base, name, nil}}
	for _, v := range p.Sensitivity {
		rows = append(rows, sensitivityRow{v.Cell, variationName(v), &v.Difference.SenteScore})
	}
	return rows
}

func (p studyPage) SensitivityBars() barScale {
	return newBarScale(0.5, p.SensitivityRows(), func(r sensitivityRow) stats.Estimate { return r.SenteScore })
}

// Trends plots the main figures against strength, if there is more than one.
func (p studyPage) Trends() []*chart {
	if len(p.nodes) == 1 {
		return nil
	}
	trend := func(title string, u unit, level *float64, get func(analysis.Cell) stats.Estimate) *chart {
		t := plot{title: title, xLabel: "nodes a move", unit: u, level: level}
		for _, nodes := range p.nodes {
			t.names = append(t.names, prose.Count(nodes))
		}
		for _, cells := range p.Variants {
			s := series{name: p.Variant(cells[0])}
			for _, c := range cells {
				s.points = append(s.points, point{float64(slices.Index(p.nodes, c.Nodes)), get(c)})
			}
			t.series = append(t.series, s)
		}
		return t.draw()
	}
	charts := []*chart{
		trend("Sente's score", percent, new(0.5), senteScore),
		trend("Draw rate", percent, nil, func(c analysis.Cell) stats.Estimate { return c.DrawRate }),
		trend("Games that end by mutual perpetual check", percent, nil, func(c analysis.Cell) stats.Estimate { return c.Ending("mutual_perpetual_check").Rate }),
		trend("Mean length in plies", tenths, nil, func(c analysis.Cell) stats.Estimate { return c.Length.Mean }),
	}
	if _, known := p.Cells[0].Figures[analysis.Depth]; known {
		charts = append(charts, trend("Elo that twice the nodes gain", elo, new(0.0), func(c analysis.Cell) stats.Estimate { return c.Figures[analysis.Depth] }))
	}
	return slices.DeleteFunc(charts, func(c *chart) bool { return c == nil })
}

type differenceRow struct {
	analysis.Difference
	Label, Against string
}

// differenceTable compares the cells that differ in one condition.
type differenceTable struct {
	in, Name string
	Rows     []differenceRow
}

func (p studyPage) DifferenceTables() (tables []differenceTable) {
	names := map[string]string{"rules": "the rules", "nodes": "strength", "start": "the start"}
	for _, differences := range group.By(p.Differences, func(d analysis.Difference) string { return d.In }) {
		table := differenceTable{in: differences[0].In, Name: names[differences[0].In]}
		for _, d := range differences {
			table.Rows = append(table.Rows, p.differenceRow(d))
		}
		tables = append(tables, table)
	}
	return tables
}

func (p studyPage) differenceRow(d analysis.Difference) differenceRow {
	c, base := p.Cell(d.Cell), p.Cell(d.Base)
	row := differenceRow{d, p.Variant(c), p.Variant(base)}
	if len(p.nodes) > 1 {
		row.Label += " at " + prose.Plural(c.Nodes, "node")
	}
	if d.In == "nodes" {
		row.Against = prose.Plural(base.Nodes, "node")
	}
	return row
}

func (p studyPage) DifferenceBars() barScale {
	return newBarScale(0, p.Differences, func(d analysis.Difference) stats.Estimate { return d.SenteScore })
}
