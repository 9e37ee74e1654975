package analysis

import (
	"fmt"

	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
)

// Study sets games under different conditions side by side. Its JSON form is
// study.json.
type Study struct {
	// Describes says in a sentence or two whose play the figures describe.
	Describes string `json:"describes"`
	Seed      uint64 `json:"seed"`
	Cells     []Cell `json:"cells"`
	// Training says how each replica's weights were made. It is empty if there are no replicas.
	Training string `json:"training,omitempty"`
	// Weights names the weights that played, or from which each refit began.
	Weights string  `json:"weights"`
	Refits  []Refit `json:"refits"`
	// Warnings are sentences on the whole study. Each cell has its own too.
	Warnings []string `json:"warnings"`
	// Differences are what [Compare] gives for the cells.
	Differences []Difference `json:"differences"`
	// Sensitivity shows how far one cell's figures move with the margin and the weights.
	Sensitivity []Variation `json:"sensitivity,omitempty"`
	// Setups are the starts that were screened for fairness: by family, the most even first.
	Setups []Setup `json:"setups,omitempty"`
}

// Refit is the match of weights fitted for some rules against the original weights. For
// weights that were kept it is a second match, which had no part in choosing them.
// Replicas' weights are always kept, and their matches are pooled.
type Refit struct {
	Rules rules.Rules    `json:"rules"`
	Pairs int            `json:"pairs"`
	Elo   stats.Estimate `json:"elo"`
	Kept  bool           `json:"kept"` // the fitted weights won, and played the cells of those rules
}

// Cell is the games of one set of rules, start and strength.
type Cell struct {
	// Name is unique in the study, and fit to name a folder.
	Name string `json:"name"`
	// StartName is the start's name for people. The usual start has none unless it was given one.
	StartName string `json:"start_name,omitempty"`
	// Refitted says that the weights which played were fitted for the cell's rules.
	Refitted bool `json:"refitted"`
	// Report is the path of the cell's own page from the study's, if it has one.
	Report string `json:"report,omitempty"`
	*Summary
	// TheoryValue is the start's value for Sente by the replicas' theories, as [MeanValue] gives it.
	TheoryValue *stats.Estimate `json:"theory_value,omitempty"`
	// Figures are set if the cell has replicas.
	Figures map[Figure]stats.Estimate `json:"figures,omitempty"`

	// These have the intervals of the replicas' pooled games, which leave out their spread.
	gamesAlone   *Summary
	figuresAlone map[Figure]stats.Estimate
}

// Variation is a cell that was played again with another margin or other weights.
type Variation struct {
	Cell
	Difference Difference `json:"difference"`
}

// Setup is a start that might make the game fairer, with its value by a small theory.
type Setup struct {
	Name   string `json:"name"`
	Family string `json:"family"` // "king", "pie" or "handicap"
	Start  string `json:"start"`
	// SenteValue is in score points, and rests on so many searched Positions. There
	// are none if the game is over at the start.
	SenteValue int `json:"sente_value"`
	Positions  int `json:"positions"`
	// Range is SenteValue with its interval across the replicas, whose Values it is the mean of.
	// Without replicas it is the one theory's own range.
	Range  stats.Estimate `json:"range"`
	Values []int          `json:"values"`
	// Ranks are the best and the worst place in its family that the ranges allow, from 1.
	Ranks [2]int `json:"ranks"`
	// Cell names the cell that played it, if it was among the most promising.
	Cell string `json:"cell,omitempty"`
}

// Difference is one cell's figures minus those of a baseline cell, which differs from
// it in one condition only.
type Difference struct {
	In         string         `json:"in"` // "rules", "nodes" or "start"; for a Variation, "margin" or "weights"
	Cell       string         `json:"cell"`
	Base       string         `json:"base"`
	SenteScore stats.Estimate `json:"sente_score"`
	SenteElo   stats.Estimate `json:"sente_elo"`
	DrawRate   stats.Estimate `json:"draw_rate"`
	MeanLength stats.Estimate `json:"mean_length"`
	// Replicas counts those that played both cells, by which the difference is paired.
	// Figures has the difference in each of their figures.
	Replicas int                       `json:"replicas,omitempty"`
	Figures  map[Figure]stats.Estimate `json:"figures,omitempty"`
}

// Compare compares each cell with three baselines: the first cell that differs
// from it only in the rules, only in strength, and only in the start. The cells'
// games must be independent, as they are when each has a seed of its own.
func Compare(cells []Cell) []Difference {
	differences := []Difference{}
	for _, condition := range []string{"rules", "nodes", "start"} {
		bases := map[string]Cell{}
		for _, c := range cells {
			coordinates := map[string]any{"rules": c.Rules, "nodes": c.Nodes, "start": c.Start}
			delete(coordinates, condition)
			others := fmt.Sprint(coordinates) // in the order of the keys
			if base, found := bases[others]; found {
				differences = append(differences, c.Minus(base, condition))
			} else {
				bases[others] = c
			}
		}
	}
	return differences
}

// Minus compares c with a baseline that differs from it in one condition. Where both
// played the same lines of a theory, or have the same replicas, their quirks cancel.
func (c Cell) Minus(base Cell, condition string) Difference {
	if c.gamesAlone != nil && base.gamesAlone != nil {
		d := Cell{Name: c.Name, Summary: c.gamesAlone}.Minus(Cell{Name: base.Name, Summary: base.gamesAlone}, condition)
		d.acrossReplicas(c, base)
		return d
	}
	score, draws, length := 1.0, 1.0, 1.0
	if a, b := c.byLine, base.byLine; a != nil && b != nil {
		score, draws, length = stats.PairedWidth(a.score, b.score), stats.PairedWidth(a.draws, b.draws), stats.PairedWidth(a.length, b.length)
	}
	return Difference{
		In: condition, Cell: c.Name, Base: base.Name,
		SenteScore: c.SenteScore.Minus(base.SenteScore).Scaled(score), SenteElo: c.SenteElo.Minus(base.SenteElo).Scaled(score),
		DrawRate: c.DrawRate.Minus(base.DrawRate).Scaled(draws), MeanLength: c.Length.Mean.Minus(base.Length.Mean).Scaled(length),
	}
}
