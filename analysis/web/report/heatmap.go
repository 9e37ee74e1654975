package report

import (
	"math"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/stats"
)

// squareSide is in the units of a heat map's viewBox.
const squareSide = 36

// heatMap is a board shaded by a share, with the share in each square.
type heatMap struct {
	Title   string
	Squares []heatSquare
	// Missing is shown in place of a map that would be empty.
	Missing string
}

type heatSquare struct {
	X, Y, Shade int // Shade is from 0 to 5
	Text, Label string
}

func kingTimes(s *analysis.Summary) heatMap {
	return heat("Where the King stands, in % of positions", s.King, func(k analysis.KingSquare) stats.Estimate { return k.Time })
}

func kingMates(s *analysis.Summary) heatMap {
	if s.Terminations["checkmate"] == 0 {
		return heatMap{Title: "Where it is mated", Missing: "No game ended in checkmate."}
	}
	title := "Where it is mated, in % of " + prose.Plural(s.Terminations["checkmate"], "checkmate")
	return heat(title, s.King, func(k analysis.KingSquare) stats.Estimate { return k.MateShare })
}

func heat(title string, squares []analysis.KingSquare, get func(analysis.KingSquare) stats.Estimate) heatMap {
	h, most := heatMap{Title: title}, newExtent()
	for _, k := range squares {
		most.include(get(k).Value)
	}
	for i, k := range squares {
		e := get(k)
		sq := heatSquare{X: squareSide * (i % 9), Y: squareSide * (i / 9), Label: k.Square + ": " + percent.estimate(e)}
		if e.Value > 0 {
			// The root keeps one crowded square from washing out the rest.
			sq.Shade = int(math.Ceil(5 * math.Sqrt(e.Value/most.high)))
			sq.Text = tenths.number(100 * e.Value)
		}
		h.Squares = append(h.Squares, sq)
	}
	return h
}
