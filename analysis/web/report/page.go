package report

import (
	"math"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/internal/stats"
)

// page is what templates/report.html shows.
type page struct {
	*analysis.Summary
	Training *training
	// Study is the address of the study's page, and StartName the start's name there.
	Study, StartName string
}

func (p page) Findings() []finding {
	if p.Training == nil {
		return findings(p.Summary, nil)
	}
	return findings(p.Summary, p.Training.Generations)
}

// share is one outcome's part of the games.
type share struct {
	Name, Class string
	Games       int
	Rate        stats.Estimate
}

func (p page) Results() []share {
	return []share{
		{"Sente wins", "sente", p.SenteWins, p.SenteWinRate},
		{"Draws", "draw", p.Draws, p.DrawRate},
		{"Unfinished", "unfinished", p.Unfinished, p.UnfinishedRate},
		{"Gote wins", "gote", p.GoteWins, p.GoteWinRate},
	}
}

// Independent says how many independent games these are worth.
func (p page) Independent() string {
	return plural(int(math.Round(p.EffectiveGames)), "independent game")
}

func (p page) TheoryNodes() int { return int(p.Theory.Nodes) }

func (p page) Lengths() *chart { return histogram(p.Length.Counts) }

func (p page) Entropy() *chart {
	var measured, bounded []point
	for _, v := range p.Variety {
		if v.Entropy.Bounded() {
			measured = append(measured, point{float64(v.Ply), v.Entropy})
		} else {
			bounded = append(bounded, pointAt(v.Ply, v.Entropy.Value))
		}
	}
	all := []series{{"entropy", measured}, {"lower bound", bounded}}
	return plot{title: "Entropy of the opening, in bits", xLabel: "ply", unit: tenths, series: all}.draw()
}

type moveRow struct {
	analysis.FirstMove
	ErrorBar *errorBar
}

// MoveRows are the first moves. Those of very few games get no error bar, and do not set the scale.
func (p page) MoveRows() (rows []moveRow) {
	drawn := func(m analysis.FirstMove) stats.Estimate {
		if m.Shrunk.Known() || p.FirstMoves.Ranked < 2 {
			return m.Score
		}
		return stats.Unknown()
	}
	draw := errorBars(0.5, p.FirstMoves.Moves, drawn)
	for _, m := range p.FirstMoves.Moves {
		rows = append(rows, moveRow{m, draw(drawn(m))})
	}
	return rows
}

// fairest lists the candidates for a pie rule. Where nobody wins, every move scores 50%.
func fairest(s *analysis.Summary) []analysis.FirstMove {
	if s.SenteWins+s.GoteWins == 0 {
		return nil
	}
	return pick(s.FirstMoves, s.FirstMoves.Fairest)
}

// EvenMoves are the theory's moves from the start whose values are nearest to even.
func (p page) EvenMoves() []analysis.TheoryMove {
	if p.Theory == nil {
		return nil
	}
	moves := slices.SortedStableFunc(slices.Values(p.Theory.Moves), func(a, b analysis.TheoryMove) int {
		return max(a.Value, -a.Value) - max(b.Value, -b.Value)
	})
	return moves[:min(5, len(moves))]
}

// pick returns the records of some moves, given in USI form.
func pick(f analysis.FirstMoves, names []string) []analysis.FirstMove {
	var moves []analysis.FirstMove
	for _, name := range names {
		moves = append(moves, f.Moves[slices.IndexFunc(f.Moves, func(m analysis.FirstMove) bool { return m.Move == name })])
	}
	return moves
}

type pieceRow struct {
	analysis.PieceValue
	BoardBar, HandBar *errorBar
}

// PieceRows leaves out the pieces of which nothing is known.
func (p page) PieceRows() []pieceRow {
	var scale []stats.Estimate
	for _, v := range p.PieceValues {
		scale = append(scale, v.Board, v.Hand)
	}
	draw := errorBars(0, scale, func(e stats.Estimate) stats.Estimate { return e })
	var rows []pieceRow
	for _, v := range p.PieceValues {
		if v.Board.Known() || v.Hand.Known() {
			rows = append(rows, pieceRow{v, draw(v.Board), draw(v.Hand)})
		}
	}
	return rows
}
