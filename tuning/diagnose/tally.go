package diagnose

import (
	"math"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// tally is what is known of some parts of the data.
type tally struct {
	positions          int
	divisions          *divisions
	outcomes           logistic.Histogram // by static value
	byScore, byOutcome worstList
}

func newTally(worst int) *tally {
	return &tally{divisions: newDivisions(), byScore: worstList{limit: worst}, byOutcome: worstList{limit: worst}}
}

func (t *tally) endGame() {
	t.divisions.endGame()
	t.byScore.endGame()
	t.byOutcome.endGame()
}

func (t *tally) merge(o *tally) {
	t.positions += o.positions
	t.divisions.merge(o.divisions)
	t.outcomes.Merge(&o.outcomes)
	t.byScore.merge(o.byScore.misses...)
	t.byOutcome.merge(o.byOutcome.misses...)
}

// measurePart evaluates every position of one part.
func (r *run) measurePart(part int) (*tally, *tableBatch, error) {
	t, batch := newTally(r.Worst), new(tableBatch)
	weights, material := eval.NewEvaluator(r.Weights), eval.NewEvaluator(r.material)
	var game int64
	err := r.set.Walk(part, func(p *sample.Position) {
		if p.Game != game {
			t.endGame()
			game = p.Game
		}
		static := weights.Evaluate(p.Position)
		batch.add(p, static)
		if t.positions++; p.Kept {
			t.measure(p, static, material.Evaluate(p.Position), r.set.ScoreScale)
		}
	})
	t.endGame()
	return t, batch, err
}

func (t *tally) measure(p *sample.Position, static, lead int, scoreScale float64) {
	var m measures
	for i := range m {
		m[i] = math.NaN()
	}
	staticLogit, scoreLogit := float64(static)/eval.Scale, float64(p.Score)/scoreScale
	chance := logistic.Sigmoid(staticLogit)
	if p.HasOutcome {
		m[predicted], m[observed] = chance, float64(p.Outcome+1)/2
		m[outcomeLoss] = crossEntropy(staticLogit, m[observed])
		t.outcomes.Add(static, p.Outcome)
		t.byOutcome.consider(p, static, chance, m[observed])
	}
	if p.HasScore {
		m[searched] = logistic.Sigmoid(scoreLogit)
		m[scoreLoss] = max(crossEntropy(staticLogit, m[searched])-crossEntropy(scoreLogit, m[searched]), 0)
		if !p.Forced {
			t.byScore.consider(p, static, chance, m[searched])
		}
	}
	if p.HasScore && p.HasOutcome {
		m[searchLoss] = crossEntropy(scoreLogit, m[observed])
	}
	t.divisions.add(classify(p.Position, p.Ply, chance, lead), &m)
}

func crossEntropy(logit, target float64) float64 {
	loss, _ := logistic.Loss(logit, target)
	return loss
}
