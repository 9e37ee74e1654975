package report

import (
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/stats"
)

// studyPage is what templates/study.html shows. A variant is a set of rules with
// a start; its cells differ in strength.
type studyPage struct {
	*analysis.Study
	starts []string
	nodes  []int64
	groups [][]analysis.Cell // by variant
}

func newStudyPage(s *analysis.Study) studyPage {
	p := studyPage{Study: s}
	for _, c := range s.Cells {
		if !slices.Contains(p.starts, c.Start) {
			p.starts = append(p.starts, c.Start)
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

func (p studyPage) cell(name string) analysis.Cell {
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

// Starts lists the start positions, unless the usual one is the only one.
func (p studyPage) Starts() []string {
	if len(p.starts) == 1 && p.starts[0] == "startpos" {
		return nil
	}
	return p.starts
}

// Variant names a cell's rules, and its start if there are several.
func (p studyPage) Variant(c analysis.Cell) string {
	if len(p.starts) == 1 {
		return c.Rules.String()
	}
	return fmt.Sprintf("%s, start %d", c.Rules, 1+slices.Index(p.starts, c.Start))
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

// Rows are the cells, by variant.
func (p studyPage) Rows() [][]cellRow {
	var scale []stats.Estimate
	for _, c := range p.Cells {
		scale = append(scale, c.SenteScore)
	}
	draw, rows := errorBars(0.5, scale), make([][]cellRow, len(p.groups))
	for i, group := range p.groups {
		for _, c := range group {
			rows[i] = append(rows[i], cellRow{c, p.Variant(c), draw(c.SenteScore)})
		}
	}
	return rows
}

// Trends plots the main figures against strength.
func (p studyPage) Trends() []*chart {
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
		trend("Sente's score", percent, new(0.5), func(c analysis.Cell) stats.Estimate { return c.SenteScore }),
		trend("Draw rate", percent, nil, func(c analysis.Cell) stats.Estimate { return c.DrawRate }),
		trend("Games that end by mutual perpetual check", percent, nil, func(c analysis.Cell) stats.Estimate { return c.Rate(c.Terminations["mutual_perpetual_check"]) }),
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
	var scale []stats.Estimate
	for _, d := range p.Differences {
		scale = append(scale, d.SenteScore)
	}
	draw := errorBars(0, scale)
	var rows []differenceRow
	for _, d := range p.Differences {
		if d.In != in {
			continue
		}
		c, base := p.cell(d.Cell), p.cell(d.Base)
		row := differenceRow{d, fmt.Sprintf("%s at %s", p.Variant(c), plural(int(c.Nodes), "node")), p.Variant(base), draw(d.SenteScore)}
		if in == "nodes" {
			row.Against = plural(int(base.Nodes), "node")
		}
		rows = append(rows, row)
	}
	return rows
}

// grid sets figures side by side, a column for each variant at one strength.
type grid struct {
	Nodes    int
	Cells    []cellRow
	Sections []gridSection
}

type gridSection struct {
	Title string
	Rows  [][]measure // each a figure in every column
}

// Grids has a grid for each strength, the highest first.
func (p studyPage) Grids() []grid {
	var grids []grid
	for _, nodes := range slices.Backward(p.nodes) {
		g := grid{Nodes: int(nodes)}
		for _, row := range slices.Concat(p.Rows()...) {
			if row.Nodes == nodes {
				g.Cells = append(g.Cells, row)
			}
		}
		g.add("Endings", p.endingMeasures)
		g.add("Play", measures)
		g.add("Opening variety", varietyMeasures)
		g.add("Piece values, in Elo", pieceMeasures)
		grids = append(grids, g)
	}
	return grids
}

// add makes a section of the figures that at least one cell knows.
func (g *grid) add(title string, figures func(*analysis.Summary) []measure) {
	rows := make([][]measure, len(figures(g.Cells[0].Summary)))
	for _, c := range g.Cells {
		for i, m := range figures(c.Summary) {
			rows[i] = append(rows[i], m)
		}
	}
	rows = slices.DeleteFunc(rows, func(row []measure) bool {
		return !slices.ContainsFunc(row, func(m measure) bool { return m.Estimate.Known() })
	})
	if len(rows) > 0 {
		g.Sections = append(g.Sections, gridSection{title, rows})
	}
}

// endingMeasures has a figure for each ending, and each kind of draw, in the study.
func (p studyPage) endingMeasures(s *analysis.Summary) []measure {
	var endings, draws []measure
	put := func(list []measure, name string, games int) []measure {
		if slices.ContainsFunc(list, func(m measure) bool { return m.Name == name }) {
			return list
		}
		return append(list, measure{Name: name, Unit: "percent", Estimate: s.Rate(games)})
	}
	for _, c := range p.Cells {
		for _, e := range c.Endings {
			var own analysis.Ending
			if at := slices.IndexFunc(s.Endings, func(o analysis.Ending) bool { return o.Termination == e.Termination }); at >= 0 {
				own = s.Endings[at]
			}
			if endings = put(endings, words(e.Termination), own.Games); e.Draws > 0 {
				draws = put(draws, "drawn by "+words(e.Termination), own.Draws)
			}
		}
	}
	return append(endings, draws...)
}
