package selfplay

import (
	"context"
	"math"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// Stored matches depend on these values. So the judge is named outright: "best" changes between releases.
const (
	samplerWeights, samplerNodes = "material", 500
	judgeWeights, judgeNodes     = "nnue2", 1000
	// evenScore is the greatest score of an even opening: a winning chance of 68%.
	evenScore = 1500
	// evenTries bounds the work from a lopsided start, which may have no even opening.
	evenTries = 6
)

// sampler plays a match's openings, with weights of its own so that they depend on
// neither player. No context cuts its searches short, since all callers share their results.
type sampler struct {
	job          *Job
	mover, judge *engine.Engine
}

func newSampler(job *Job) (s *sampler, err error) {
	s = &sampler{job: job}
	if s.mover, err = builtinEngine(samplerWeights, samplerNodes); err == nil {
		s.judge, err = builtinEngine(judgeWeights, judgeNodes)
	}
	return s, err
}

func builtinEngine(name string, nodes int64) (*engine.Engine, error) {
	weights, err := eval.Load(name)
	if err != nil {
		return nil, err
	}
	return engine.New(engine.Options{Weights: weights, HashKB: engine.HashFor(nodes)})
}

// draw plays an opening from the nth start position. The game may be over.
func (s *sampler) draw(n int, rng randomSource) (*rules.Game, error) {
	opening := s.job.setup.Opening
	game, err := s.job.unsearchedOpening(n, rng)
	s.mover.NewGame()
	for _, sampled := opening.plies(); err == nil && sampled > 0 && s.job.continues(game); sampled-- {
		move, _ := opening.sample(context.Background(), s.mover, game, engine.Limits{Nodes: samplerNodes}, rng)
		err = game.Play(move)
	}
	return game, err
}

// drawEven returns the first even opening of a few, or else the one nearest to even.
func (s *sampler) drawEven(n int, rng randomSource) (best *rules.Game, err error) {
	least := math.MaxInt
	for try := 0; try < evenTries && least > evenScore; try++ {
		game, err := s.draw(n, rng)
		if err != nil {
			return nil, err
		}
		if lead := s.lead(game); best == nil || lead < least {
			best, least = game, lead
		}
	}
	return best, nil
}

// lead returns the score of the side that is ahead. It is greatest if nothing is left to play.
func (s *sampler) lead(game *rules.Game) int {
	if !s.job.continues(game) {
		return math.MaxInt
	}
	s.judge.NewGame()
	score := s.judge.Search(context.Background(), game, engine.Limits{Nodes: judgeNodes}).Lines[0].Score
	return max(score, -score)
}
