package sample

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/plaintable"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
)

const (
	maxPerspectiveRows = 100_000 // of one column, for each side to move
	// A correlation counts if it is this large, and this many standard errors from zero.
	minCorrelation, minStandardErrors = 0.1, 4
	squashScale                       = 1000 // keeps mate scores from deciding a correlation
)

// perspectiveCheck finds out whose side a table's labels are from. Scores and
// outcomes that are both from Sente's side agree with each other, so each is
// compared with a reference evaluation, separately for each side to move.
type perspectiveCheck struct {
	reference      *eval.Evaluator
	score, outcome labelColumn
}

// labelColumn holds labels and reference values, by the side to move.
type labelColumn [2]struct{ labels, reference []float64 }

func newPerspectiveCheck() (*perspectiveCheck, error) {
	reference, err := eval.Load("linear")
	if err != nil {
		return nil, err
	}
	return &perspectiveCheck{reference: eval.NewEvaluator(reference)}, nil
}

func (c *perspectiveCheck) add(r *plaintable.Row) {
	add := func(column *labelColumn, label float64) {
		if side := &column[r.Position.Side()]; len(side.labels) < maxPerspectiveRows && !r.Position.InCheck() {
			side.labels = append(side.labels, label)
			side.reference = append(side.reference, squash(c.reference.Evaluate(&r.Position)))
		}
	}
	if r.Score != dataset.NoScore {
		add(&c.score, squash(int(r.Score)))
	}
	if r.HasOutcome {
		add(&c.outcome, float64(r.Outcome))
	}
}

func squash(score int) float64 { return logistic.Sigmoid(float64(score) / squashScale) }

// agreement is 1 if a side's labels clearly rise with the reference, -1 if they
// clearly fall, and otherwise 0.
func (c *labelColumn) agreement(mover rules.Color) int {
	side := &c[mover]
	r := stat.Correlation(side.labels, side.reference, nil) // NaN if either is constant
	switch least := max(minCorrelation, minStandardErrors/math.Sqrt(float64(len(side.labels)))); {
	case r > least:
		return 1
	case r < -least:
		return -1
	}
	return 0
}

// columnsFor names the columns whose labels agree with the reference as given,
// with Sente to move and with Gote to move. It returns "" if there is none.
func (c *perspectiveCheck) columnsFor(sente, gote int) string {
	matches := func(column *labelColumn) bool {
		return column.agreement(rules.Sente) == sente && column.agreement(rules.Gote) == gote
	}
	switch score, outcome := matches(&c.score), matches(&c.outcome); {
	case score && outcome:
		return "score and outcome"
	case score:
		return "score"
	case outcome:
		return "outcome"
	}
	return ""
}
