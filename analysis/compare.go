package analysis

import (
	"github.com/onekingshogi/oneking/analysis/stats"
	"github.com/onekingshogi/oneking/rules"
)

// Study sets games under different conditions side by side. Its JSON form is
// study.json.
type Study struct {
	Seed  uint64 `json:"seed"`
	Cells []Cell `json:"cells"`
	// Weights names the weights that played, or from which each refit began.
	Weights string  `json:"weights"`
	Refits  []Refit `json:"refits"`
	// Warnings are sentences on the whole study. Each cell has its own too.
	Warnings []string `json:"warnings"`
	// Differences are what [Compare] gives for the cells.
	Differences []Difference `json:"differences"`
}

// Refit is the match of weights fitted for some rules against the original weights.
type Refit struct {
	Rules rules.Rules    `json:"rules"`
	Pairs int            `json:"pairs"`
	Elo   stats.Estimate `json:"elo"`
	Kept  bool           `json:"kept"` // they won, and played the cells of those rules
}

// Cell is the games of one set of rules, start and strength.
type Cell struct {
	// Name is unique in the study, and fit to name a folder.
	Name string `json:"name"`
	// Refitted says that the weights which played were fitted for the cell's rules.
	Refitted bool `json:"refitted"`
	// Report is the path of the cell's own page from the study's, if it has one.
	Report string `json:"report,omitempty"`
	*Summary
}

// Difference is one cell's figures minus those of a baseline cell, which differs from
// it in one condition only.
type Difference struct {
	In         string         `json:"in"` // "rules", "nodes" or "start"
	Cell       string         `json:"cell"`
	Base       string         `json:"base"`
	SenteScore stats.Estimate `json:"sente_score"`
	SenteElo   stats.Estimate `json:"sente_elo"`
	DrawRate   stats.Estimate `json:"draw_rate"`
	MeanLength stats.Estimate `json:"mean_length"`
}

// Compare compares each cell with three baselines: the first cell that differs
// from it only in the rules, only in strength, and only in the start. The cells'
// games must be independent, as they are when each has a seed of its own.
func Compare(cells []Cell) []Difference {
	differences := []Difference{}
	for _, condition := range []string{"rules", "nodes", "start"} {
		bases := map[gridKey]Cell{}
		for _, c := range cells {
			others := c.keyWithout(condition)
			base, found := bases[others]
			if !found {
				bases[others] = c
				continue
			}
			differences = append(differences, Difference{
				In: condition, Cell: c.Name, Base: base.Name,
				SenteScore: c.SenteScore.Minus(base.SenteScore), SenteElo: c.SenteElo.Minus(base.SenteElo),
				DrawRate: c.DrawRate.Minus(base.DrawRate), MeanLength: c.Length.Mean.Minus(base.Length.Mean),
			})
		}
	}
	return differences
}

// gridKey is a cell's coordinates in the grid.
type gridKey struct {
	rules, start string
	nodes        int64
}

func (c Cell) keyWithout(condition string) gridKey {
	p := gridKey{c.Rules.String(), c.Start, c.Nodes}
	switch condition {
	case "rules":
		p.rules = ""
	case "nodes":
		p.nodes = 0
	default:
		p.start = ""
	}
	return p
}
