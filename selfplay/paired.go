package selfplay

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

const (
	// maxMisses is how many draws in a row may give nothing new before the
	// openings count as used up.
	maxMisses = 500
	// maxDraws is the most draws in one round, between which a context is checked.
	maxDraws = 256
)

// pairedOpenings is the list of a match's openings. They are drawn on all cores
// and taken in order: one is kept if its game is not over and its position is new.
// The list grows on demand.
type pairedOpenings struct {
	job      *Job
	samplers sync.Pool

	// found can be read while a round of draws holds mu.
	found         atomic.Pointer[[]pairedOpening]
	mu            sync.Mutex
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
	p := &pairedOpenings{job: job, seen: map[uint64]bool{}}
	p.found.Store(new([]pairedOpening))
	return p, nil
}

// playable returns how many of the first games of the job can be played: all of
// them, unless a match runs out of openings. A match's openings are taken in
// order, so this takes time in proportion to the largest count asked for so far.
func (j *Job) playable(ctx context.Context, games int) (int, error) {
	if !j.drawsOpenings() {
		return games, nil
	}
	found, err := j.paired.extend(ctx, (games+1)/2)
	return min(games, 2*len(found)), err
}

// extend returns the openings, of which there are at least n unless they have run out.
func (p *pairedOpenings) extend(ctx context.Context, n int) (found []pairedOpening, err error) {
	for more := true; more && err == nil && len(*p.found.Load()) < n; {
		if more, err = p.drawRound(n); err == nil {
			err = ctx.Err()
		}
	}
	return *p.found.Load(), err
}

// drawRound draws towards n openings, and reports whether there may be more.
func (p *pairedOpenings) drawRound(n int) (more bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	found := *p.found.Load()
	if p.usedUp() {
		return false, nil
	}
	games := make([]*rules.Game, max(0, min(n-len(found), maxDraws)))
	err = cores.Each(context.Background(), 0, len(games), func(i int) (err error) {
		games[i], err = p.draw(p.draws+i, newRandomSource(*p.job.setup.Seed, p.draws+i))
		return err
	})
	if err != nil {
		return false, err
	}
	for i := 0; i < len(games) && !p.usedUp(); i++ {
		p.misses++
		if key := games[i].Position().Key(); p.job.continues(games[i]) && !p.seen[key] {
			p.seen[key], p.misses = true, 0
			found = append(found, pairedOpening{p.draws, slices.Clone(games[i].Moves())})
		}
		p.draws++
	}
	p.found.Store(&found)
	return true, nil
}

func (p *pairedOpenings) usedUp() bool {
	starts := len(p.job.source.starts)
	if p.job.setup.Opening.Plies == None && p.job.source.book == nil {
		return p.draws >= starts
	}
	return p.misses >= starts+maxMisses
}

// draw plays an opening from the nth start position. The game may be over.
func (p *pairedOpenings) draw(n int, rng randomSource) (game *rules.Game, err error) {
	s, pooled := p.samplers.Get().(*sampler)
	if !pooled {
		if s, err = newSampler(p.job); err != nil {
			return nil, err
		}
	}
	defer p.samplers.Put(s)
	if p.job.setup.Opening.Policy == Even {
		return s.drawEven(n, rng)
	}
	return s.draw(n, rng)
}

// pairOpening returns a new game at the end of the opening of a pair.
func (j *Job) pairOpening(ctx context.Context, pair int) (*rules.Game, error) {
	if given := j.given[pair]; given != nil {
		return given.Clone(), nil
	}
	found, err := j.paired.extend(ctx, pair+1)
	if err != nil {
		return nil, err
	}
	if pair >= len(found) {
		return nil, fmt.Errorf("pair %d has no opening, since they ran out after %d", pair, len(found))
	}
	game, err := j.startGame(found[pair].draw)
	for err == nil && game.Plies() < len(found[pair].moves) {
		err = game.Play(found[pair].moves[game.Plies()])
	}
	return game, err
}
