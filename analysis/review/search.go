package review

import (
	"context"
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// suspectLoss is the seeming loss from which a move gets a second look.
const suspectLoss = 0.04

// search fills in what is found at each ply. It takes two rounds of tasks.
func search(ctx context.Context, plies []*ply, o Options) error {
	s := schedule{plies: plies, progress: o.Counter("review", "searches")}
	return searchKind.Rounds(ctx, o.Host, settings{plies[0].game.Position().Rules(), o.Weights, o.Params, o.Nodes}, s.nextRound, s.accept)
}

// schedule hands out a review's tasks.
type schedule struct {
	plies              []*ply
	progress           func(done, total int)
	requests           []request // of this round
	round, done, total int
}

func (s *schedule) nextRound() ([]request, error) {
	s.round, s.requests = s.round+1, nil
	for i, p := range s.plies {
		switch {
		case s.round == 1:
			s.add(p, request{})
		case s.round == 2 && p.played != rules.NoMove:
			s.addSecondLook(p, s.plies[i+1])
		}
	}
	s.total += len(s.requests)
	s.progress(s.done, s.total)
	return s.requests, nil
}

func (s *schedule) add(p *ply, r request) {
	r.Position, r.subject = p.game.String(), p
	s.requests = append(s.requests, r)
}

func (s *schedule) addSecondLook(p, next *ply) {
	switch move := judge(p, next); {
	case move.MissedWin > 0:
		// The move may have kept a win that takes longer to find.
		s.add(next, request{Deeper: true})
	case move.Theory || p.found.Proved || len(p.game.Position().LegalMoves()) == 1:
	case eval.WinningChance(p.found.Score)-eval.WinningChance(move.PlayedScore) < suspectLoss:
	case p.found.Line[0] == p.played:
		s.add(p, request{Except: p.played})
	default:
		s.add(p, request{Only: p.found.Line[0]})
	}
}

func (s *schedule) accept(_ int, r request, f finding) error {
	p := r.subject
	if g := p.game.Clone(); len(f.Line) == 0 && g.Result() == rules.Ongoing ||
		slices.ContainsFunc(f.Line, func(m rules.Move) bool { return g.Play(m) != nil }) {
		return fmt.Errorf("%w: it has no legal line for ply %d", work.ErrBadResult, p.game.Plies())
	}
	switch {
	case r.Deeper:
		p.deeper = &f
	case r.Only != rules.NoMove || r.Except != rules.NoMove:
		p.alternative = &f
	default:
		p.found = f
	}
	s.done++
	s.progress(s.done, s.total)
	return nil
}
