package selfplay

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

const (
	// samplerNodes is the node limit of a sampled ply in a match's opening.
	samplerNodes = 500
	// maxMisses is how many draws in a row may give nothing new before the
	// openings count as used up.
	maxMisses = 500
)

// pairedOpenings is the list of a match's openings. They are drawn in order,
// and one is kept if its game is not over and its position is new. The list
// grows on demand, and is the same on every machine. Sampling uses the
// material weights, so the openings depend on neither player.
type pairedOpenings struct {
	job *Job

	mu            sync.Mutex
	sampler       *engine.Engine
	found         []pairedOpening
	seen          map[uint64]bool
	draws, misses int
}

type pairedOpening struct {
	draw  int
	moves []rules.Move // all of them, those of the start included
}

func newPairedOpenings(job *Job) (*pairedOpenings, error) {
	if plies, limit := job.setup.Opening.Plies, job.setup.MaxPlies; plies >= limit {
		return nil, input.Errorf("opening-plies is %d, so every opening would reach max-plies, which is %d: give fewer", plies, limit)
	}
	weights, err := eval.Load("material")
	if err != nil {
		return nil, err
	}
	sampler, err := engine.New(engine.Options{Weights: weights, HashKB: engine.HashFor(samplerNodes)})
	return &pairedOpenings{job: job, sampler: sampler, seen: map[uint64]bool{}}, err
}

// Playable returns how many of the first games of the job can be played: all of
// them, unless a match runs out of openings. A match's openings are found in
// order, so this takes time in proportion to the largest count asked for so far.
func (j *Job) Playable(ctx context.Context, games int) (int, error) {
	if j.paired == nil || j.source.theory != nil {
		return games, nil
	}
	found, err := j.paired.extend(ctx, (games+1)/2)
	return min(games, 2*len(found)), err
}

// extend returns the openings, of which there are at least n unless they have
// run out. It unlocks after each draw, so callers that need fewer do not wait.
func (p *pairedOpenings) extend(ctx context.Context, n int) ([]pairedOpening, error) {
	for {
		var err error
		p.mu.Lock()
		found := p.found
		done := len(found) >= n || p.usedUp()
		if !done {
			err = p.draw()
		}
		p.mu.Unlock()
		if err == nil {
			err = ctx.Err()
		}
		if done || err != nil {
			return found, err
		}
	}
}

func (p *pairedOpenings) usedUp() bool {
	starts := len(p.job.source.starts)
	if p.job.setup.Opening.Plies == None && p.job.source.book == nil {
		return p.draws >= starts
	}
	return p.misses >= starts+maxMisses
}

func (p *pairedOpenings) draw() error {
	setup := &p.job.setup
	rng := newRandomSource(setup.Seed, p.draws)
	game, err := p.job.unsearchedOpening(p.draws, rng)
	p.sampler.NewGame()
	for _, sampled := setup.Opening.plies(); err == nil && sampled > 0 && p.job.continues(game); sampled-- {
		// No context may cut this search short, since all callers share its result.
		move, _ := setup.Opening.sample(context.Background(), p.sampler, game, engine.Limits{Nodes: samplerNodes}, rng)
		err = game.Play(move)
	}
	if err != nil {
		return err
	}
	p.misses++
	if key := game.Position().Key(); p.job.continues(game) && !p.seen[key] {
		p.seen[key], p.misses = true, 0
		p.found = append(p.found, pairedOpening{p.draws, slices.Clone(game.Moves())})
	}
	p.draws++
	return nil
}

// game returns a new game at the end of the opening of a pair.
func (p *pairedOpenings) game(ctx context.Context, pair int) (*rules.Game, error) {
	found, err := p.extend(ctx, pair+1)
	if err != nil {
		return nil, err
	}
	if pair >= len(found) {
		return nil, fmt.Errorf("pair %d has no opening, since they ran out after %d", pair, len(found))
	}
	game, err := p.job.startGame(found[pair].draw)
	for err == nil && game.Plies() < len(found[pair].moves) {
		err = game.Play(found[pair].moves[game.Plies()])
	}
	return game, err
}
