package sample

import (
	"math"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
)

// mateScore is above any evaluation and below any score that announces a win.
const mateScore = 30000

// Config says which positions to learn from, and what to learn.
type Config struct {
	SkipPlies                           int
	SkipChecks, SkipCaptures, SkipMates bool
	Validation                          float64 // share of games
	Blend                               float64 // 1 is the outcome alone, 0 the score alone
	Lookahead                           float64 // weight of each next position's score
	ScoreScale                          float64
}

// A Reason says why a position was left out. Each counts under the first that applies.
type Reason int

// The reasons, in the order in which they are tried.
const (
	Opening Reason = iota // or a repeat
	Unlabelled
	Check
	Capture
	Mate
	kept
)

func (f *Config) skipReason(r *row) Reason {
	p, known := &r.position, r.move != rules.NoMove
	switch {
	case r.excluded || r.ply >= 0 && r.ply < f.SkipPlies:
		return Opening
	case !r.hasScore && !r.hasOutcome:
		return Unlabelled
	case p.InCheck() || f.SkipChecks && known && givesCheck(p, r.move):
		return Check
	case f.SkipCaptures && known && p.IsCapture(r.move):
		return Capture
	case f.SkipMates && r.isMate():
		return Mate
	}
	return kept
}

func (r *row) isMate() bool { return r.hasScore && max(r.score, -r.score) >= mateScore }

func givesCheck(p *rules.Position, m rules.Move) bool {
	var next rules.Position
	p.Play(m, &next)
	return next.InCheck()
}

func (f *Config) holdsOut(key uint64) bool { return heldOut(key, f.Validation) }

func heldOut(key uint64, share float64) bool { return float64(key>>11)/(1<<53) < share }

// targets returns the expected result of each row, for its side to move. A row
// with only a score or only an outcome learns from that alone.
func (f *Config) targets(dst []float32, r *sequence) []float32 {
	dst = append(dst[:0], make([]float32, len(r.rows))...)
	var later float64 // the next row's smoothed chance, for its own side
	hasLater := false
	for i := len(r.rows) - 1; i >= 0; i-- {
		at := &r.rows[i]
		result := float64(at.outcome+1) / 2
		if !at.hasScore {
			dst[i], hasLater = float32(result), false
			continue
		}
		chance := logistic.Sigmoid(float64(at.score) / f.ScoreScale)
		if hasLater {
			next, weight := &r.rows[i+1], f.Lookahead
			if gap := next.ply - at.ply; gap > 1 { // a table may lack some plies
				weight = math.Pow(weight, float64(gap))
			}
			if next.position.Side() != at.position.Side() {
				later = 1 - later
			}
			chance += weight * (later - chance)
		}
		later, hasLater = chance, true
		if at.hasOutcome {
			chance += f.Blend * (result - chance)
		}
		dst[i] = float32(chance)
	}
	return dst
}
