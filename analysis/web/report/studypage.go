package report

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/diagram"
)

// studyPage is what templates/study.html shows. A variant is a set of rules with
// a start; its cells differ in strength.
type studyPage struct {
	*analysis.Study
	starts []analysis.Cell // the first of each start
	nodes  []int64
	groups [][]analysis.Cell // by variant
}

func newStudyPage(s *analysis.Study) studyPage {
	p := studyPage{Study: s}
	for _, c := range s.Cells {
		if !slices.ContainsFunc(p.starts, func(o analysis.Cell) bool { return o.Start == c.Start }) {
			p.starts = append(p.starts, c)
		}
		if !slices.Contains(p.nodes, c.Nodes) {
			p.nodes = append(p.nodes, c.Nodes)
		}
		at := slices.IndexFunc(p.groups, func(g []analysis.Cell) bool { return g[0].Rules == c.Rules && g[0].Start == c.Start })
		if at < 0 {
			at, p.groups = len(p.groups), append(p.groups, nil)
		}
		p.groups[at] = append(p.groups[at], c)
	}
	slices.Sort(p.nodes)
	return p
}

// cell finds a cell or a variation.
func (p studyPage) cell(name string) analysis.Cell {
	for _, v := range p.Sensitivity {
		if v.Name == name {
			return v.Cell
		}
	}
	return p.Cells[slices.IndexFunc(p.Cells, func(c analysis.Cell) bool { return c.Name == name })]
}

// Engines lists the signatures of the engines that played the cells.
func (p studyPage) Engines() []string {
	var all []string
	for _, c := range p.Cells {
		if !slices.Contains(all, c.Engine) {
			all = append(all, c.Engine)
		}
	}
	return all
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
	var marked []rules.Square
	usual := rules.Start(r)
	for s := range rules.Square(rules.NumSquares) {
		if game.Position().At(s) != usual.At(s) {
			marked = append(marked, s)
		}
	}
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
	case p.oneRuleSet():
		return startName(c)
	}
	return p.fullName(c)
}

func (p studyPage) VariantHeading() string {
	if len(p.starts) > 1 && p.oneRuleSet() {
		return "Start"
	}
	return "Rules"
}

func (p studyPage) oneRuleSet() bool {
	return !slices.ContainsFunc(p.Cells, func(c analysis.Cell) bool { return c.Rules != p.Cells[0].Rules })
}

func (p studyPage) RuleNotes() []string {
	var all []analysis.Conditions
	for _, c := range p.Cells {
		all = append(all, c.Conditions)
	}
	return ruleNotes(all...)
}

type cellRow struct {
	analysis.Cell
	Variant  string
	ErrorBar *errorBar
}

func senteScore(c analysis.Cell) stats.Estimate { return c.SenteScore }

// Rows are the cells, by variant.
func (p studyPage) Rows() [][]cellRow {
	draw, rows := errorBars(0.5, p.Cells, senteScore), make([][]cellRow, len(p.groups))
	for i, group := range p.groups {
		for _, c := range group {
			rows[i] = append(rows[i], cellRow{c, p.Variant(c), draw(c.SenteScore)})
		}
	}
	return rows
}

// variationRows are the variations, named in full.
func (p studyPage) variationRows() (rows []cellRow) {
	for _, v := range p.Sensitivity {
		rows = append(rows, cellRow{Cell: v.Cell, Variant: p.Variant(v.Cell) + ", " + variationName(v)})
	}
	return rows
}

type sensitivityRow struct {
	cellRow
	Change *stats.Estimate // nil for the baseline
}

// SensitivityRows are the varied cell, and then its variations.
func (p studyPage) SensitivityRows() []sensitivityRow {
	if len(p.Sensitivity) == 0 {
		return nil
	}
	base := p.cell(p.Sensitivity[0].Difference.Base)
	name := fmt.Sprintf("%s at %s, margin %s, weights %s", p.Variant(base), plural(int(base.Nodes), "node"), base.Settings["margin"], weightNames(base.Conditions))
	rows := []sensitivityRow{{cellRow: cellRow{Cell: base, Variant: name}}}
	for _, v := range p.Sensitivity {
		rows = append(rows, sensitivityRow{cellRow{Cell: v.Cell, Variant: variationName(v)}, &v.Difference.SenteScore})
	}
	draw := errorBars(0.5, rows, func(r sensitivityRow) stats.Estimate { return r.SenteScore })
	for i := range rows {
		rows[i].ErrorBar = draw(rows[i].SenteScore)
	}
	return rows
}

// Trends plots the main figures against strength, if there is more than one.
func (p studyPage) Trends() []*chart {
	if len(p.nodes) == 1 {
		return nil
	}
	trend := func(title string, u unit, level *float64, get func(analysis.Cell) stats.Estimate) *chart {
		t := plot{title: title, xLabel: "nodes a move", unit: u, level: level}
		for _, nodes := range p.nodes {
			t.names = append(t.names, count(int(nodes)))
		}
		for _, group := range p.groups {
			s := series{name: p.Variant(group[0])}
			for _, c := range group {
				s.points = append(s.points, point{float64(slices.Index(p.nodes, c.Nodes)), get(c)})
			}
			t.series = append(t.series, s)
		}
		return t.draw()
	}
	return []*chart{
		trend("Sente's score", percent, new(0.5), senteScore),
		trend("Draw rate", percent, nil, func(c analysis.Cell) stats.Estimate { return c.DrawRate }),
		trend("Games that end by mutual perpetual check", percent, nil, func(c analysis.Cell) stats.Estimate { return c.Ending("mutual_perpetual_check").Rate }),
		trend("Mean length in plies", tenths, nil, func(c analysis.Cell) stats.Estimate { return c.Length.Mean }),
	}
}

type differenceRow struct {
	analysis.Difference
	Label, Against string
	ErrorBar       *errorBar
}

type differenceTable struct {
	condition
	Rows []differenceRow
}

func (p studyPage) DifferenceTables() []differenceTable {
	var tables []differenceTable
	for _, c := range conditions {
		if rows := p.differenceRows(c.in); len(rows) > 0 {
			tables = append(tables, differenceTable{c, rows})
		}
	}
	return tables
}

func (p studyPage) differenceRows(in string) []differenceRow {
	draw := errorBars(0, p.Differences, func(d analysis.Difference) stats.Estimate { return d.SenteScore })
	var rows []differenceRow
	for _, d := range p.Differences {
		if d.In != in {
			continue
		}
		c, base := p.cell(d.Cell), p.cell(d.Base)
		row := differenceRow{d, p.Variant(c), p.Variant(base), draw(d.SenteScore)}
		if len(p.nodes) > 1 {
			row.Label += " at " + plural(int(c.Nodes), "node")
		}
		if in == "nodes" {
			row.Against = plural(int(base.Nodes), "node")
		}
		rows = append(rows, row)
	}
	return rows
}
