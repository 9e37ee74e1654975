package analysis

import (
	"fmt"
	"math"

	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
)

// Figure names a number by which a study with replicas compares its cells.
type Figure string

// The figures. Those of drama are [Summary.DramaByChance]'s.
const (
	SenteScore  Figure = "sente_score"
	DrawRate    Figure = "draw_rate"
	MeanLength  Figure = "mean_length"
	MutualCheck Figure = "mutual_perpetual_check" // the share of games that end so
	Comebacks   Figure = "comebacks"
	LeadChanges Figure = "lead_changes"
	// Depth is the Elo that twice the cell's nodes gain against its own.
	Depth Figure = "depth"
	// PlayableMoves and PlayableOpenings count the different beginnings, of one ply and of
	// OpeningPlies, of a theory's lines on which neither player gives away more than PlayableMargin.
	PlayableMoves    Figure = "playable_first_moves"
	PlayableOpenings Figure = "playable_openings"
)

const (
	// PlayableMargin is five points of winning chance.
	PlayableMargin = 400
	// OpeningPlies is short enough for a small theory to have searched every good line so far.
	OpeningPlies = 4
)

// bounds returns the range that a figure can take.
func (f Figure) bounds() (low, high float64) {
	switch f {
	case SenteScore, DrawRate, MutualCheck, Comebacks:
		return 0, 1
	case Depth:
		return math.Inf(-1), math.Inf(1)
	case PlayableMoves, PlayableOpenings:
		return 1, math.Inf(1)
	}
	return 0, math.Inf(1)
}

func gameFigures(s *Summary) map[Figure]stats.Estimate {
	return map[Figure]stats.Estimate{
		SenteScore: s.SenteScore, DrawRate: s.DrawRate, MeanLength: s.Length.Mean, MutualCheck: s.Ending(rules.MutualPerpetualCheck.String()).Rate,
		Comebacks: s.DramaByChance.Comebacks, LeadChanges: s.DramaByChance.LeadChanges,
	}
}

// pooledFigures returns the figures of pooled games, with intervals that leave out the replicas' spread.
func pooledFigures(pooled *Summary, replicas []Replica) map[Figure]stats.Estimate {
	figures := gameFigures(pooled)
	if replicas[0].depth.Total() > 0 {
		var matches []stats.Counts
		for _, r := range replicas {
			matches = append(matches, r.depth)
		}
		figures[Depth] = stats.PooledElo(matches)
	}
	if replicas[0].TheoryValue != nil {
		for _, name := range []Figure{PlayableMoves, PlayableOpenings} {
			e := stats.Mean((&Summary{Replicas: replicas}).byReplica(name))
			if len(replicas) > 1 {
				e = stats.Exact(e.Value)
			}
			figures[name] = e
		}
	}
	return figures
}

// byReplica lists a figure in the order of the replicas, with NaN where one does not know it.
func (s *Summary) byReplica(name Figure) []float64 {
	values := make([]float64, len(s.Replicas))
	for i, r := range s.Replicas {
		value, known := r.Figures[name]
		if values[i] = value; !known {
			values[i] = math.NaN()
		}
	}
	return values
}

// beginnings counts the ways in which lines begin.
func beginnings(lines [][]rules.Move, plies int) float64 {
	seen := map[string]bool{}
	for _, line := range lines {
		seen[fmt.Sprint(line[:min(plies, len(line))])] = true
	}
	return float64(len(seen))
}

// acrossReplicas turns the difference of two cells' pooled games into that of their replicas.
func (d *Difference) acrossReplicas(c, base Cell) {
	d.Replicas, d.Figures = min(len(c.Replicas), len(base.Replicas)), map[Figure]stats.Estimate{}
	byLine := map[Figure]stats.Estimate{SenteScore: d.SenteScore, DrawRate: d.DrawRate, MeanLength: d.MeanLength}
	for name, e := range c.figuresAlone {
		alone, paired := byLine[name]
		if !paired {
			alone = e.Minus(base.figuresAlone[name])
		}
		if d.Replicas > 1 {
			alone = alone.AcrossPairs(c.byReplica(name), base.byReplica(name))
		}
		d.Figures[name] = alone
	}
	if d.Replicas > 1 {
		d.SenteElo = d.SenteElo.AcrossPairs(c.eloByReplica(), base.eloByReplica())
	}
	d.SenteScore, d.DrawRate, d.MeanLength = d.Figures[SenteScore].Within(-1, 1), d.Figures[DrawRate].Within(-1, 1), d.Figures[MeanLength]
}

// eloByReplica scales the replicas' scores to Elo by the slope at their mean, which keeps their spread finite.
func (s *Summary) eloByReplica() []float64 {
	scores, mean := s.byReplica(SenteScore), s.SenteScore.Value
	for i := range scores {
		scores[i] *= stats.EloPerLogit / (mean * (1 - mean))
	}
	return scores
}
