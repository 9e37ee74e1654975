package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/group"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/stats"
)

// replicaTable shows one by one the replicas of cells that differ only in strength.
type replicaTable struct {
	Title   string
	Nodes   []int64
	Rows    []replicaRow
	Choices string
}

type replicaRow struct {
	Number      int
	Scores      []*stats.Estimate // nil at a strength that the replica did not play
	Value, Line string
}

func newReplicaTable(title string, cells ...analysis.Cell) replicaTable {
	const plies = 6
	most := slices.MaxFunc(cells, func(a, b analysis.Cell) int { return len(a.Replicas) - len(b.Replicas) })
	t := replicaTable{Title: title, Choices: replicaChoices(most.Summary)}
	for _, c := range cells {
		t.Nodes = append(t.Nodes, c.Nodes)
	}
	for i, r := range most.Replicas {
		row := replicaRow{Number: r.Number, Scores: make([]*stats.Estimate, len(cells))}
		for j, c := range cells {
			if i < len(c.Replicas) {
				row.Scores[j] = &c.Replicas[i].SenteScore
			}
		}
		if r.TheoryValue != nil {
			row.Value, row.Line = engineScore(*r.TheoryValue), strings.Join(r.Western[:min(plies, len(r.Western))], " ")
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// replicaChoices says how many replicas' theories choose each first move, and each reply to the
// commonest. It is "" if they have no theories.
func replicaChoices(s *analysis.Summary) string {
	var sentences []string
	choosers, name := s.Replicas, "The replicas' theories begin with"
	for ply := range 2 {
		choosers = slices.DeleteFunc(slices.Clone(choosers), func(r analysis.Replica) bool { return len(r.MainLine) <= ply })
		groups := group.By(choosers, func(r analysis.Replica) string { return r.MainLine[ply] })
		if len(groups) == 0 {
			break
		}
		slices.SortStableFunc(groups, func(a, b []analysis.Replica) int { return len(b) - len(a) })
		var items []string
		for _, g := range groups {
			items = append(items, fmt.Sprintf("%s (%d of %d)", g[0].Western[ply], len(g), len(choosers)))
		}
		sentences = append(sentences, name+" "+prose.List(items)+".")
		choosers, name = groups[0], "They answer "+groups[0][0].Western[ply]+" with"
	}
	return strings.Join(sentences, " ")
}

// ReplicaTables has a table for the replicas whose games these are, if there are any.
func (p page) ReplicaTables() []replicaTable {
	if p.Replicas == nil {
		return nil
	}
	return []replicaTable{newReplicaTable("", analysis.Cell{Summary: p.Summary})}
}

// ReplicaTables has a table for each variant, if the study has replicas.
func (p studyPage) ReplicaTables() (tables []replicaTable) {
	for _, cells := range p.Variants {
		if cells[0].Replicas != nil {
			tables = append(tables, newReplicaTable(p.Variant(cells[0]), cells...))
		}
	}
	return tables
}

// Replicated reports whether the unit of the intervals is the replica.
func (p studyPage) Replicated() bool { return len(p.Cells[0].Replicas) > 1 }

// scoreBar is a cell's score, with a dot for each replica's.
type scoreBar struct {
	Bar  *errorBar
	Dots []float64
}

// ScoreBars has each cell's bar, by its name. They share a scale.
func (p studyPage) ScoreBars() map[string]scoreBar {
	var all []stats.Estimate
	for _, c := range p.Cells {
		all = append(all, c.SenteScore)
		for _, r := range c.Replicas {
			all = append(all, stats.Exact(r.SenteScore.Value))
		}
	}
	scale, bars := newBarScale(0.5, all, func(e stats.Estimate) stats.Estimate { return e }), map[string]scoreBar{}
	for _, c := range p.Cells {
		bar := scoreBar{Bar: scale.Bar(c.SenteScore)}
		for _, r := range c.Replicas {
			bar.Dots = append(bar.Dots, scale.at(r.SenteScore.Value))
		}
		bars[c.Name] = bar
	}
	return bars
}

// replicaScores lists the replicas' scores for a terminal, or their range if they are many.
func replicaScores(c analysis.Cell) string {
	const most = 8
	var scores []float64
	var texts []string
	for _, r := range c.Replicas {
		scores, texts = append(scores, 100*r.SenteScore.Value), append(texts, whole.number(100*r.SenteScore.Value))
	}
	if len(scores) > most {
		return fmt.Sprintf("%d, from %s to %s", len(scores), whole.number(slices.Min(scores)), whole.number(slices.Max(scores)))
	}
	return strings.Join(texts, " ")
}
