package review

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// suspectLoss is the seeming loss from which a move gets a second look.
const suspectLoss = 0.04

// search fills in what is found at each ply. It takes two rounds of tasks.
func search(ctx context.Context, plies []*ply, o Options) error {
	s := schedule{plies: plies, progress: o.Progress}
	return work.Rounds(ctx, o.Runner, &job{plies[0].game.Position().Rules(), o.Weights, o.Params, o.Nodes}, s.nextRound, s.accept)
}

// schedule hands out a review's tasks. A task's number is its index in requests.
type schedule struct {
	plies       []*ply
	progress    func(done, total int)
	requests    []request
	subjects    []*ply
	round, done int
}

func (s *schedule) nextRound() (tasks []work.Task, _ error) {
	first := len(s.requests)
	s.round++
	for i, p := range s.plies {
		switch {
		case s.round == 1:
			s.add(p, request{})
		case s.round == 2 && p.played != rules.NoMove:
			s.addSecondLook(p, s.plies[i+1])
		}
	}
	for i := first; i < len(s.requests); i++ {
		text, err := json.Marshal(s.requests[i])
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, work.Task{Number: i, Input: text})
	}
	s.progress(s.done, len(s.requests))
	return tasks, nil
}

func (s *schedule) add(p *ply, r request) {
	r.Position = p.game.String()
	s.requests, s.subjects = append(s.requests, r), append(s.subjects, p)
}

func (s *schedule) addSecondLook(p, next *ply) {
	switch move := judge(p, next); {
	case move.MissedWin > 0:
		// The move may have kept a win that takes longer to find.
		s.add(next, request{Deeper: true})
	case move.Theory || p.found.Proved || len(p.game.Position().LegalMoves()) == 1:
	case winningChance(p.found.Score)-winningChance(move.PlayedScore) < suspectLoss:
	case p.found.Line[0] == p.played:
		s.add(p, request{Except: p.played})
	default:
		s.add(p, request{Only: p.found.Line[0]})
	}
}

func (s *schedule) accept(task work.Task, result []byte) error {
	var f finding
	p, r := s.subjects[task.Number], s.requests[task.Number]
	if err := work.Unmarshal(result, &f); err != nil {
		return fmt.Errorf("%w: %w", work.ErrBadResult, err)
	}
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
	s.progress(s.done, len(s.requests))
	return nil
}
