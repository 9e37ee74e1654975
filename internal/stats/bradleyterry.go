package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// priorPoints are given to both sides of every pairing, and ratingRidge is added to the
	// information of every player. They keep the fit finite after a clean sweep, and
	// are too small to show in any rating that is reported.
	priorPoints = 1e-8
	ratingRidge = 1e-11
	// maxStep is the most that a rating moves in one step of Newton's method, in logits.
	maxStep = 4
)

// edge is the points that two players took from each other.
type edge struct {
	a, b             int
	pointsA, pointsB float64
}

// bradleyTerry is the likelihood of the players' results, with a draw as half a win. Its ratings
// are in logits, and that of player 0 is held at 0.
type bradleyTerry struct {
	players int
	edges   []edge
}

// logSigmoid is exact for any lead.
func logSigmoid(lead float64) float64 {
	return min(lead, 0) - math.Log1p(math.Exp(-math.Abs(lead)))
}

func (m bradleyTerry) logLikelihood(ratings []float64) (sum float64) {
	for _, e := range m.edges {
		lead := ratings[e.a] - ratings[e.b]
		sum += (e.pointsA+priorPoints)*logSigmoid(lead) + (e.pointsB+priorPoints)*logSigmoid(-lead)
	}
	return sum
}

// gradient is each player's points less those that the ratings predict.
func (m bradleyTerry) gradient(ratings []float64) []float64 {
	g := make([]float64, m.players)
	for _, e := range m.edges {
		lead := ratings[e.a] - ratings[e.b]
		surplus := (e.pointsA+priorPoints)*sigmoid(-lead) - (e.pointsB+priorPoints)*sigmoid(lead)
		g[e.a], g[e.b] = g[e.a]+surplus, g[e.b]-surplus
	}
	return g
}

// solve multiplies v by the inverse of the information matrix, leaving out player
// 0 and the player held. Their entries in the result are 0.
func (m bradleyTerry) solve(ratings, v []float64, held int) []float64 {
	information := mat.NewSymDense(m.players, nil)
	free := func(i int) bool { return i != 0 && i != held }
	for _, e := range m.edges {
		lead := ratings[e.a] - ratings[e.b]
		weight := (e.pointsA + e.pointsB + 2*priorPoints) * sigmoid(lead) * sigmoid(-lead)
		information.SetSym(e.a, e.a, information.At(e.a, e.a)+weight)
		information.SetSym(e.b, e.b, information.At(e.b, e.b)+weight)
		if free(e.a) && free(e.b) {
			information.SetSym(e.a, e.b, -weight)
		}
	}
	for i := range m.players {
		information.SetSym(i, i, information.At(i, i)*(1+ratingRidge)+ratingRidge)
	}
	x := slices.Clone(v)
	x[0], x[held] = 0, 0
	var factors mat.Cholesky
	factors.Factorize(information) // it is diagonally dominant, and so positive definite
	vector := mat.NewVecDense(m.players, x)
	_ = factors.SolveVecTo(vector, vector) // a sweep makes it ill-conditioned, but only in ratings that are not reported
	return x
}

// maximize moves the ratings, but for the one held, to the greatest likelihood, and returns its logarithm.
func (m bradleyTerry) maximize(ratings []float64, held int) float64 {
	best, trial := m.logLikelihood(ratings), make([]float64, m.players)
	for range 500 {
		gradient := m.gradient(ratings)
		step := m.solve(ratings, gradient, held)
		if floats.Dot(gradient, step) < 1e-8 {
			break
		}
		before := best
		for size := min(1, maxStep/floats.Norm(step, math.Inf(1))); best == before; size /= 2 {
			if floats.AddScaledTo(trial, ratings, size, step); slices.Equal(trial, ratings) {
				return best
			}
			best = max(best, m.logLikelihood(trial))
		}
		copy(ratings, trial)
	}
	return best
}

// profileLimit returns a player's rating, above the fitted one for a direction of
// 1 and below it for -1, at which the log-likelihood has fallen by drop when all
// the other ratings are fitted again. There must be such a rating.
func (m bradleyTerry) profileLimit(fitted []float64, player int, direction, drop float64) float64 {
	ratings, target := slices.Clone(fitted), m.logLikelihood(fitted)-drop
	// The profile is concave, so Newton's method overshoots once and then closes in.
	ratings[player] += direction / 4
	for range 2000 {
		excess := m.maximize(ratings, player) - target
		if math.Abs(excess) < 1e-5 {
			break
		}
		slope := max(-direction*m.gradient(ratings)[player], 1e-9)
		ratings[player] += direction * min(excess/slope, maxStep)
	}
	return ratings[player]
}

// reach returns which players a chain of edges leads to from player 0. An edge leads
// from a player to the opponent if leads is true of their points.
func (m bradleyTerry) reach(leads func(own, opponents float64) bool) []bool {
	reached := make([]bool, m.players)
	reached[0] = true
	for grew := true; grew; {
		grew = false
		for _, e := range m.edges {
			if reached[e.a] && !reached[e.b] && leads(e.pointsA, e.pointsB) || reached[e.b] && !reached[e.a] && leads(e.pointsB, e.pointsA) {
				reached[e.a], reached[e.b], grew = true, true, true
			}
		}
	}
	return reached
}
