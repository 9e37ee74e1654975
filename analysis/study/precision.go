package study

import (
	"math"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/internal/stats"
)

// A cell with a precision grows in batches. Each size depends only on the games
// before it, so a resumed study stops at the same size as an uninterrupted one.
const (
	// trialGames is the smallest size to stop at: fewer games could miss the rare outcomes that
	// make an interval wide.
	trialGames = 200
	maxGrowth  = 4
	minGrowth  = 1.01
	// Once a theory's games are worth a fifth of their number, the lines give four fifths of the
	// variance, and no number of games would narrow the interval by more than a tenth.
	saturated = 5
)

// firstBatch is how many games to begin with. A cell without a precision has one
// batch, of the size given.
func (c cell) firstBatch(games int) int {
	if c.precision == 0 {
		return games
	}
	return max(analysis.MinGames, min(trialGames, c.worstCaseGames()))
}

// worstCaseGames is how many independent games give the precision whatever their results.
func (c cell) worstCaseGames() int { return int(math.Ceil(0.97 / (c.precision * c.precision))) }

// nextBatch is how many games the cell should have next, or 0 if it is done. It
// gives up where the games repeat themselves, or their lines, too much for more to help.
func (c cell) nextBatch(s *analysis.Summary) int {
	if c.precision == 0 || marginOfError(s) <= c.precision {
		return 0
	}
	games, limit := float64(s.Games), maxGrowth*c.worstCaseGames()
	if s.Games >= limit || s.EffectiveGames < games/10 || s.FromTheory() && s.EffectiveGames < games/saturated {
		return 0
	}
	growth := max(minGrowth, min(maxGrowth, math.Pow(marginOfError(s)/c.precision, 2)))
	return min(limit, int(math.Ceil(games*growth)))
}

// size is how many replicas share how many games.
type size struct{ replicas, games int }

// share returns the part of some games that falls to one of the replicas, which count from 1.
func (z size) share(number int) int { return max(1, (z.games+z.replicas-number)/z.replicas) }

// Stopping as soon as a few replicas happen to agree would leave too narrow an interval.
// So a cell stops only with a margin to spare, which shrinks as spareReplicas over their number.
const spareReplicas = 1.5

// settledReplicas is how many seldom show under half of their true spread.
const settledReplicas = 12

// firstSize is firstBatch for a cell with replicas.
func (c cell) firstSize(given size) size {
	if c.precision == 0 {
		return given
	}
	replicas := max(given.replicas, 2)
	return size{replicas, replicas * ((c.firstBatch(0) + replicas - 1) / replicas)}
}

// nextSize is nextBatch for a cell with replicas. It doubles each one's games while their luck
// is most of the replicas' spread, and otherwise adds replicas.
func (c cell) nextSize(now size, s *analysis.Summary) (_ size, more bool) {
	if c.precision == 0 {
		return now, false
	}
	excess := marginOfError(s) * (1 + spareReplicas/float64(now.replicas)) / c.precision
	if excess <= 1 {
		return now, false
	}
	var scores []float64
	for _, r := range s.Replicas {
		scores = append(scores, r.SenteScore.Value)
	}
	luck := stats.Score(s.SenteWins, s.Draws+s.Unfinished, s.GoteWins, float64(s.Games)).Margin()
	spread := stats.Mean(scores).Margin()
	switch {
	case luck > spread/2 && luck > c.precision/2:
		return size{now.replicas, 2 * now.games}, true
	case now.replicas >= settledReplicas && s.SenteScore.Margin() > max(c.precision, 2*spread, 2*luck):
		return now, false // the replicas share so few lines, or so many games, that more of them would not help
	}
	// Few replicas overstate how many are needed, since Student's interval is wide for them.
	replicas := min(MaxReplicas, int(math.Ceil(float64(now.replicas)*min(1.5, excess))))
	return size{replicas, now.games / now.replicas * replicas}, replicas > now.replicas
}

// marginOfError is the furthest that the intervals of Sente's score and the draw
// rate extend from their values. Replicas do not chase a draw rate whose interval the pages leave out.
func marginOfError(s *analysis.Summary) float64 {
	score, draws := s.SenteScore, s.DrawRate
	if s.Replicas != nil && draws.Vague() {
		draws = stats.Exact(draws.Value)
	}
	return max(score.High-score.Value, score.Value-score.Low, draws.High-draws.Value, draws.Value-draws.Low)
}
