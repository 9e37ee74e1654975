package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// ridge keeps the fit finite when a feature is constant or predicts every
	// outcome. It is a prior of ±5 log-odds, far wider than any real effect.
	ridge = 0.04
	// MinFeatureGames is how many games must show a feature for it to get a clustered
	// standard error.
	MinFeatureGames = 50
	// minLines is how many effective lines those games must come from.
	minLines = 10
)

// Game is the positions of one game, which share its outcome.
type Game struct {
	Rows    []int8  // the features of each position, one position after another
	Outcome float64 // from 0 to 1
}

// Logistic regresses outcomes on rows of width features, and returns each feature's
// coefficient in log-odds. The errors are clustered by opening line: the positions of
// a line's games may be dependent in any way. A feature is unknown if fewer than 50
// games or ten effective lines show it. All are unknown if the fit does not converge.
func Logistic(lines [][]Game, width int) []Estimate {
	result, games := slices.Repeat([]Estimate{Unknown()}, width), slices.Concat(lines...)
	beta, bread, ok := fitLogistic(games, width)
	if !ok || len(games) <= 2*width {
		return result
	}
	// seen counts the games that show each feature, and squares sums the squares of that count by line.
	meat, seen, squares := mat.NewSymDense(width, nil), make([]float64, width), make([]float64, width)
	for _, line := range lines {
		gradient, shown := lineGradient(line, beta)
		meat.SymRankOne(meat, 1, mat.NewVecDense(width, gradient))
		for i, n := range shown {
			seen[i], squares[i] = seen[i]+n, squares[i]+n*n
		}
	}
	var sandwich mat.Dense
	sandwich.Product(bread, meat, bread)
	for i, count := range seen {
		effective := count * count / squares[i]
		if count < MinFeatureGames || effective < minLines {
			continue
		}
		// Where a feature all but decides the game the residuals vanish, and
		// with them the sandwich; the model's own variance is then the larger.
		variance := max(sandwich.At(i, i), bread.At(i, i)) * float64(len(games)) / float64(len(games)-width)
		if effective < count {
			variance *= effective / (effective - 1)
		}
		half := student(effective-1) * math.Sqrt(variance)
		result[i] = Estimate{beta[i], beta[i] - half, beta[i] + half}
	}
	return result
}

// lineGradient sums the gradients of a line's games, and counts the games that
// show each feature.
func lineGradient(games []Game, beta []float64) (sum, shown []float64) {
	sum, shown = make([]float64, len(beta)), make([]float64, len(beta))
	gradient := make([]float64, len(beta))
	for _, game := range games {
		clear(gradient)
		game.accumulate(beta, gradient, nil)
		for i, g := range gradient {
			sum[i] += g
			if g != 0 {
				shown[i]++
			}
		}
	}
	return sum, shown
}

// fitLogistic runs Newton's method, and returns the inverse Hessian too.
func fitLogistic(games []Game, width int) (beta []float64, inverse *mat.SymDense, ok bool) {
	beta, inverse = make([]float64, width), mat.NewSymDense(width, nil)
	for range 50 {
		gradient, hessian := make([]float64, width), make([]float64, width*width)
		for i, b := range beta {
			gradient[i], hessian[i*width+i] = -ridge*b, ridge
		}
		for _, game := range games {
			game.accumulate(beta, gradient, hessian)
		}
		var factors mat.Cholesky
		if !factors.Factorize(mat.NewSymDense(width, hessian)) || factors.InverseTo(inverse) != nil {
			break
		}
		step := make([]float64, width)
		mat.NewVecDense(width, step).MulVec(inverse, mat.NewVecDense(width, gradient))
		size := floats.Norm(step, math.Inf(1))
		floats.AddScaled(beta, 1/max(1, size), step)
		if size < 1e-6 {
			return beta, inverse, true
		}
	}
	return nil, nil, false
}

// accumulate adds the game's terms to the log-likelihood's gradient, and to the
// upper triangle of its negated Hessian unless that is nil.
func (g Game) accumulate(beta, gradient, hessian []float64) {
	width := len(beta)
	active := make([]int, 0, 32)
	for rows := g.Rows; len(rows) >= width; rows = rows[width:] {
		logit := 0.0
		active = active[:0]
		for i, x := range rows[:width] {
			if x != 0 {
				active = append(active, i)
				logit += beta[i] * float64(x)
			}
		}
		p := sigmoid(logit)
		for at, i := range active {
			x := float64(rows[i])
			gradient[i] += (g.Outcome - p) * x
			if hessian == nil {
				continue
			}
			for _, j := range active[at:] {
				hessian[i*width+j] += p * (1 - p) * x * float64(rows[j])
			}
		}
	}
}

func sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }
