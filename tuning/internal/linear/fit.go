package linear

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

const (
	typicalVariance = 0.2 // of a game's result, given the position
	historyLength   = 30  // corrections that L-BFGS keeps: cheap beside a pass over the data
)

// Problem is one fit.
type Problem struct {
	Training, Validation []*sample.Block
	Start                []float64
	// Penalty·‖w − Start‖²/2 is added to the loss summed over positions, so it
	// matters less as the data grow.
	Penalty    float64
	Iterations int
	Patience   int // iterations without a better validation loss; 0 for no early stop
	Workers    int
	OnStep     func(logistic.Point)
}

// Solution is the iterate with the lowest validation loss, or the last if
// nothing was held out or Patience is 0.
type Solution struct {
	Weights []float64
	Curve   []logistic.Point // from step 0, the start
	Step    int
}

// Fit solves p, which must have a training position.
func Fit(ctx context.Context, p Problem) (Solution, error) {
	s := newOptimizer(p)
	origin := make([]float64, len(p.Start))
	s.evaluate(origin)
	s.record()
	problem := optimize.Problem{
		Func:   func(x []float64) float64 { s.evaluate(x); return s.value },
		Grad:   func(grad, x []float64) { s.evaluate(x); copy(grad, s.gradient) },
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}
	method := &optimize.LBFGS{
		Store:             historyLength,
		Linesearcher:      &optimize.MoreThuente{DecreaseFactor: 1e-4, CurvatureFactor: 0.9},
		GradStopThreshold: 1e-7,
	}
	// At convergence the line search finds no lower point and returns an error. So
	// errors are ignored, and only a loss that is not finite counts as a failure.
	_, _ = optimize.Minimize(problem, origin, &optimize.Settings{Converger: s}, method)
	if err := ctx.Err(); err != nil {
		return Solution{}, err
	}
	if math.IsNaN(s.value) || math.IsInf(s.value, 0) {
		return Solution{}, errors.New("the fit diverged: its loss is no longer a number; raise the regularisation")
	}
	return s.best, nil
}

// optimizer presents the problem to the optimiser in the coordinates
// x = (w − start)/unit, in which rare and common features have the same
// curvature (diagonal preconditioning).
type optimizer struct {
	Problem
	training, validation *objective
	penalty              float64
	unit                 []float64

	// L-BFGS asks for the value and the gradient separately. One pass computes
	// both, and they are cached here.
	x, weights, gradient []float64
	loss, value          float64

	best Solution
}

func newOptimizer(p Problem) *optimizer {
	n := len(p.Start)
	s := &optimizer{
		Problem:    p,
		training:   newObjective(p.Training, n, p.Workers),
		validation: newObjective(p.Validation, n, p.Workers),
		weights:    make([]float64, n),
		gradient:   make([]float64, n),
	}
	positions := float64(s.training.positions)
	s.penalty = p.Penalty / positions
	s.unit = s.training.meanSquares(n)
	for i, square := range s.unit {
		s.unit[i] = 1 / math.Sqrt(typicalVariance*(square+1/positions)+s.penalty)
	}
	return s
}

func (s *optimizer) evaluate(x []float64) {
	if slices.Equal(x, s.x) {
		return
	}
	s.x = append(s.x[:0], x...)
	for i := range x {
		s.weights[i] = s.Start[i] + x[i]*s.unit[i]
	}
	s.loss = s.training.loss(s.weights, s.gradient)
	s.value = s.loss
	for i := range x {
		moved := x[i] * s.unit[i]
		s.value += s.penalty * moved * moved / 2
		s.gradient[i] = (s.gradient[i] + s.penalty*moved) * s.unit[i]
	}
}

func (s *optimizer) stopsEarly() bool { return s.Patience > 0 && s.validation.positions > 0 }

// record adds the last evaluated point to the curve.
func (s *optimizer) record() {
	point := logistic.Point{Step: len(s.best.Curve), Training: s.loss, Validation: s.validation.loss(s.weights, nil)}
	s.best.Curve = append(s.best.Curve, point)
	if point.Step <= 1 || !s.stopsEarly() || point.Validation < s.best.Curve[s.best.Step].Validation {
		s.best.Weights, s.best.Step = slices.Clone(s.weights), point.Step
	}
	if s.OnStep != nil {
		s.OnStep(point)
	}
}

// Init implements [optimize.Converger].
func (*optimizer) Init(int) {}

// Converged implements [optimize.Converger]. It is called once an iteration, and
// once for the start.
func (s *optimizer) Converged(at *optimize.Location) optimize.Status {
	if !slices.ContainsFunc(at.X, func(x float64) bool { return x != 0 }) {
		return optimize.NotTerminated
	}
	s.evaluate(at.X)
	s.record()
	step := len(s.best.Curve) - 1
	if step >= s.Iterations || s.stopsEarly() && step-s.best.Step >= s.Patience {
		return optimize.IterationLimit
	}
	return optimize.NotTerminated
}
