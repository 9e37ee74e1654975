package diagnose

import (
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Result is a diagnosis. Values, scores and chances are for the side to move.
type Result struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	Weights dataset.Weights `json:"weights"`
	Rules   rules.Rules     `json:"rules"`
	Data    []string        `json:"data"`
	// Positions counts all that the table lists. Overall.Positions are measured.
	Positions int `json:"positions"`
	// Fitted counts those that are not measured only because the weights were fitted to their games.
	Fitted int `json:"fitted_positions"`
	// ScoreScale is the score in the data that means odds of e to 1.
	ScoreScale float64 `json:"score_scale"`
	// FittedScale is the static value at which the side to move's odds really were
	// e to 1. Above eval.Scale, the weights are too sure of themselves. It is nil
	// without outcomes, or if the values do not predict them.
	FittedScale *float64 `json:"fitted_scale"`

	Overall Group `json:"overall"`
	// Each list divides the positions. Empty groups are left out.
	Calibration []Group `json:"calibration"` // by the predicted chance
	Phase       []Group `json:"phase"`       // by ply, where the data give it
	Material    []Group `json:"material"`    // by the mover's lead in the material weights
	KingRank    []Group `json:"king_rank"`   // counted from the mover's own side
	KingSquare  []Group `json:"king_square"` // with the board turned so that the mover is Sente

	// Worst has the largest misses first, and at most one from each game.
	Worst    []Miss   `json:"worst"`
	Warnings []string `json:"warnings"`
}

// Group holds means over some positions, with intervals whose unit is the game. A mean
// is nil if no position has the score or the outcome that it needs.
type Group struct {
	Name      string `json:"name"`
	Positions int    `json:"positions"`
	// Predicted is the mean chance that the static values give, and Observed the
	// mean outcome, from 0 to 1. Both are over the positions that have an outcome.
	Predicted *stats.Estimate `json:"predicted"`
	Observed  *stats.Estimate `json:"observed"`
	// Searched is the mean chance that the scores give.
	Searched *stats.Estimate `json:"searched"`
	// OutcomeLoss is the static value's cross-entropy against the outcome, in nats.
	// SearchLoss is the score's, for comparison.
	OutcomeLoss *stats.Estimate `json:"outcome_loss"`
	SearchLoss  *stats.Estimate `json:"search_loss"`
	// ScoreLoss is the Kullback-Leibler divergence of the static value's chance from
	// the score's, which is 0 where they agree.
	ScoreLoss *stats.Estimate `json:"score_loss"`
}

// Miss is a position whose static value is far from its score, or from its outcome if
// no position has a score. Positions with a forced result are not listed, since
// finding those is the search's work.
type Miss struct {
	SFEN   string `json:"sfen"`
	Source string `json:"source"`
	Game   int64  `json:"game"`
	Ply    *int   `json:"ply"`
	Move   string `json:"move,omitempty"` // the move played
	Static int    `json:"static"`
	Score  *int   `json:"score"`
	// Outcome is 1, 0 or -1.
	Outcome *int `json:"outcome"`
	// Predicted is the static value's chance, and Target the score's or the outcome's.
	Predicted float64 `json:"predicted"`
	Target    float64 `json:"target"`
}
