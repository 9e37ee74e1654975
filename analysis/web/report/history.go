package report

import (
	"math"

	"github.com/onekingshogi/oneking/internal/stats"
)

// Generation is one round of a training run: games, a fit and a match. A run's
// history is a slice of them, oldest first.
type Generation struct {
	Number int         `json:"number"` // from 1
	Model  string      `json:"model"`  // "linear" or "nnue"
	Games  int         `json:"games"`  // self-play games of this generation
	Loss   []LossPoint `json:"loss"`
	// Pieces are the candidate's piece values; empty if the model has none.
	Pieces []PieceValue `json:"pieces"`
	// Pairs and Elo are the candidate's match against the best weights so far.
	Pairs [5]int         `json:"pairs"`
	Elo   stats.Estimate `json:"elo"`
	// Verdict is the SPRT's, or empty for a match of fixed length.
	Verdict  string `json:"verdict,omitempty"`
	Promoted bool   `json:"promoted"`
}

// LossPoint is the loss after one iteration or epoch of a fit. Both losses must
// be finite; a Validation of 0 means that no games were held out.
type LossPoint struct {
	Step       int     `json:"step"`
	Train      float64 `json:"train"`
	Validation float64 `json:"validation"`
}

// PieceValue is what an evaluation gives for a piece, in score points.
type PieceValue struct {
	Piece string `json:"piece"`
	Board int    `json:"board"`
	Hand  int    `json:"hand"` // 0 for a promoted piece, which no hand holds
}

// Gain returns the Elo of the best weights against those that the run began with: the
// sum of the matches that led to a promotion. After a clean sweep it has only a lower end.
func Gain(history []Generation) stats.Estimate {
	var total stats.Estimate
	least := 0.0
	for _, g := range history {
		if g.Promoted {
			total, least = total.Plus(g.Elo), least+g.Elo.Low
		}
	}
	if !total.Known() {
		return stats.Estimate{Value: math.NaN(), Low: least, High: math.Inf(1)}
	}
	return total
}
