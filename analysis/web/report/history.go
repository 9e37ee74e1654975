package report

import "github.com/onekingshogi/oneking/internal/stats"

// Generation is one round of a training run: games, a fit and a match. A run's
// history is a slice of them, oldest first.
type Generation struct {
	Number int         `json:"number"` // from 1
	Model  string      `json:"model"`  // "linear" or "nnue"
	Games  int         `json:"games"`  // self-play games of this generation
	Loss   []LossPoint `json:"loss"`
	// Pieces are the candidate's piece values; empty if the model has none.
	Pieces []PieceValue `json:"pieces"`
	// Opponent names a fixed opponent. Pairs and Elo are the candidate's match against it, or
	// if there is none, against the best weights so far.
	Opponent string         `json:"opponent,omitempty"`
	Pairs    [5]int         `json:"pairs"`
	Elo      stats.Estimate `json:"elo"`
	// Verdict is the SPRT's, or empty for a match of fixed length.
	Verdict  string `json:"verdict,omitempty"`
	Promoted bool   `json:"promoted"`
	// AgainstStart is the best weights after this generation against those that the
	// run began with. It is nil if that match was not played.
	AgainstStart *Measurement `json:"against_start,omitempty"`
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

// Measurement is a match that played no part in choosing the weights that it measures.
type Measurement struct {
	Pairs int            `json:"pairs"`
	Elo   stats.Estimate `json:"elo"`
	// Verdict is "gained" or "lost" if the interval excludes 0, and otherwise "unclear".
	Verdict string `json:"verdict"`
}

// Measure returns the measurement of a match.
func Measure(pairs int, elo stats.Estimate) *Measurement {
	m := &Measurement{pairs, elo, "unclear"}
	if elo.Low > 0 {
		m.Verdict = "gained"
	} else if elo.High < 0 {
		m.Verdict = "lost"
	}
	return m
}

// Gain returns the Elo of the best weights against those that the run began with, as the
// newest generation measured it. It is 0 if the run kept its start.
func Gain(history []Generation) stats.Estimate {
	if len(history) == 0 || history[len(history)-1].AgainstStart == nil {
		return stats.Estimate{}
	}
	return history[len(history)-1].AgainstStart.Elo
}
