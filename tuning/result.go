package tuning

import (
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// Result is a finished fit.
type Result struct {
	Weights *eval.Weights `json:"-"`
	Hash    string        `json:"hash"` // of Weights
	Model   string        `json:"model"`
	Width   int           `json:"width,omitempty"` // a network's hidden units
	Rules   rules.Rules   `json:"rules"`
	Start   string        `json:"start"` // the starting weights' name, or "random"

	Positions  Positions `json:"positions"`
	ScoreScale float64   `json:"score_scale"`

	// Curve has a point for the start and one for each iteration or epoch.
	// After is the point whose weights were kept.
	Before Loss   `json:"before"`
	After  Loss   `json:"after"`
	Curve  []Loss `json:"curve"`
	// KeptStart says that training only made a network's validation loss worse, so
	// Weights evaluates as the start does.
	KeptStart bool `json:"kept_start,omitempty"`
	// Gain is how much lower the held-out games' loss is than the start's, once each has the
	// scale that suits it best. It is nil if none were held out, or the start was random or is kept.
	Gain *stats.Estimate `json:"gain,omitempty"`
	// Quantisation is how much the engine's integer arithmetic adds to After's
	// validation loss, or to its training loss if nothing was held out.
	Quantisation float64 `json:"quantisation_loss"`

	PieceValues []PieceValue `json:"piece_values"` // empty for a network
	Seconds     float64      `json:"seconds"`
}

// Positions counts the positions that were kept, and the rest by the first
// reason that left each out.
type Positions struct {
	Training   int `json:"training"`
	Validation int `json:"validation"`
	Opening    int `json:"skipped_opening"` // opening plies, and repeats
	Unlabelled int `json:"skipped_unlabelled"`
	Checks     int `json:"skipped_checks"`
	Captures   int `json:"skipped_captures"`
	Mates      int `json:"skipped_mates"`
}

// Loss is the mean cross-entropy, in nats, after Step iterations or epochs.
// Knowing nothing gives ln 2, about 0.693.
type Loss struct {
	Step       int      `json:"step"`
	Training   float64  `json:"training"`
	Validation *float64 `json:"validation"` // nil if nothing was held out
}

// PieceValue is what the linear model gives for a piece, wherever it stands.
type PieceValue struct {
	Piece string `json:"piece"`
	Board int    `json:"board"`
	Hand  *int   `json:"hand"` // nil for a promoted piece
}

func countPositions(s *sample.Set) Positions {
	return Positions{
		Training: s.Positions[sample.Training], Validation: s.Positions[sample.Validation],
		Opening: s.Dropped[sample.Opening], Unlabelled: s.Dropped[sample.Unlabelled],
		Checks: s.Dropped[sample.Check], Captures: s.Dropped[sample.Capture], Mates: s.Dropped[sample.Mate],
	}
}

func (r *Result) setCurve(points []logistic.Point, kept int) {
	for _, p := range points {
		loss := Loss{Step: p.Step, Training: p.Training}
		if r.Positions.Validation > 0 {
			loss.Validation = &p.Validation
		}
		r.Curve = append(r.Curve, loss)
	}
	r.Before, r.After = r.Curve[0], r.Curve[kept]
}

func pieceValues(w *eval.Weights) []PieceValue {
	values := []PieceValue{}
	if w.Model() != Linear {
		return values
	}
	for _, v := range w.PieceValues() {
		value := PieceValue{Piece: v.Kind.String(), Board: v.Board}
		if v.Kind < rules.King {
			value.Hand = &v.Hand
		}
		values = append(values, value)
	}
	return values
}
