package report

import (
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/internal/stats"
)

// gridColumns is the most cells that fit side by side on paper.
const gridColumns = 6

// grid sets figures side by side, a column for each variant at one strength.
type grid struct {
	Nodes    int64
	Cells    []analysis.Cell
	Sections []gridSection
}

type gridSection struct {
	Title string
	Cells []analysis.Cell
	Rows  [][]measure // each a figure in every column
}

// Grids has a grid for each strength, the highest first.
func (p studyPage) Grids() []grid {
	var grids []grid
	for _, nodes := range slices.Backward(p.nodes) {
		g := grid{Nodes: nodes, Cells: slices.DeleteFunc(slices.Concat(p.Variants...), func(c analysis.Cell) bool { return c.Nodes != nodes })}
		g.add("Design", designMeasures)
		g.add("Endings", ofGames(p.endingMeasures))
		g.add("Play", ofGames(measures))
		g.add("Opening variety", ofGames(varietyMeasures))
		g.add("Piece values, in Elo", ofGames(pieceMeasures))
		grids = append(grids, g)
	}
	return grids
}

func ofGames(figures func(*analysis.Summary) []measure) func(analysis.Cell) []measure {
	return func(c analysis.Cell) []measure { return figures(c.Summary) }
}

// add makes as many sections of some figures as the cells need.
func (g *grid) add(title string, figures func(analysis.Cell) []measure) {
	sections := (len(g.Cells) + gridColumns - 1) / gridColumns
	for cells := range slices.Chunk(g.Cells, (len(g.Cells)+sections-1)/sections) {
		g.addSection(title, cells, figures)
	}
}

// addSection shows the figures that at least one of the cells knows.
func (g *grid) addSection(title string, cells []analysis.Cell, figures func(analysis.Cell) []measure) {
	rows := make([][]measure, len(figures(cells[0])))
	for _, c := range cells {
		for i, m := range figures(c) {
			rows[i] = append(rows[i], m)
		}
	}
	rows = slices.DeleteFunc(rows, func(row []measure) bool {
		return !slices.ContainsFunc(row, func(m measure) bool { return m.Estimate.Known() })
	})
	if len(rows) > 0 {
		g.Sections = append(g.Sections, gridSection{title, cells, rows})
	}
}

// endingMeasures has a figure for each ending, and each kind of draw, in the study.
func (p studyPage) endingMeasures(s *analysis.Summary) []measure {
	var endings, draws []measure
	put := func(list []measure, name string, rate stats.Estimate) []measure {
		if slices.ContainsFunc(list, func(m measure) bool { return m.Name == name }) {
			return list
		}
		return append(list, measure{Name: name, unit: percent, Estimate: rate})
	}
	for _, c := range p.Cells {
		for _, e := range c.Endings {
			own := s.Ending(e.Termination)
			endings = put(endings, words(e.Termination), own.Rate)
			if e.Draws > 0 {
				draws = put(draws, "drawn by "+words(e.Termination), own.DrawRate)
			}
		}
	}
	return append(endings, draws...)
}
