package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/stats"
)

// page is what templates/report.html shows.
type page struct {
	*analysis.Summary
	Options
}

func (p page) Training() training { return p.History }

func (p page) Findings() []finding { return findings(p.Summary, p.History) }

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
	return prose.Plural(int(math.Round(p.EffectiveGames)), "independent game")
}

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

// DrawnScore is the score that a first move's error bar shows. A move of very few games
// gets no bar, and does not set the scale.
func (p page) DrawnScore(m analysis.FirstMove) stats.Estimate {
	if m.Shrunk.Known() || p.FirstMoves.Ranked < 2 {
		return m.Score
	}
	return stats.Unknown()
}

func (p page) MoveBars() barScale { return newBarScale(0.5, p.FirstMoves.Moves, p.DrawnScore) }

// fairest lists the candidates for a pie rule. Where nobody wins, every move scores 50%.
func fairest(s *analysis.Summary) []analysis.FirstMove {
	if !s.AnyWon() {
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

// KnownPieces leaves out the pieces of which nothing is known.
func (p page) KnownPieces() []analysis.PieceValue {
	return slices.DeleteFunc(slices.Clone(p.PieceValues), func(v analysis.PieceValue) bool { return !v.Board.Known() && !v.Hand.Known() })
}

// Unvalued says why the pieces that the table lacks have no value. It is "" if it lacks none.
func (p page) Unvalued() string {
	var names []string
	shown := 0 // the most games that show any of them in surplus
	for _, v := range p.PieceValues {
		if !v.Board.Known() && !v.Hand.Known() {
			names, shown = append(names, words(v.Piece)), max(shown, v.BoardGames, v.HandGames)
		}
	}
	need := fmt.Sprintf("A value takes a surplus in %d different, finished games", stats.MinFeatureGames)
	if p.FromTheory() {
		need += ", spread over ten lines or more"
	}
	switch {
	case names == nil:
		return ""
	case !p.AnyWon():
		return "Nobody won a game, so the results say nothing about the pieces."
	case len(names) < len(p.PieceValues):
		return need + ". That leaves out the " + prose.List(names) + "."
	case shown < stats.MinFeatureGames:
		return need + ", and no piece has that many."
	}
	return "No piece has a value: " + whyNoValue(p.Summary, shown) + ". " + need + "."
}

func (p page) PieceBars() barScale {
	var all []stats.Estimate
	for _, v := range p.PieceValues {
		all = append(all, v.Board, v.Hand)
	}
	return newBarScale(0, all, func(e stats.Estimate) stats.Estimate { return e })
}
