package sample

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/onekingshogi/oneking/rules"
)

// Position is one position of the sources, whether or not the filters keep it.
type Position struct {
	*rules.Position
	// Source is the path of its dataset or table, and Game its game's index there.
	// For a table that is the row's group.
	Source string
	Game   int64
	Ply    int        // −1 if unknown
	Move   rules.Move // the move played, or rules.NoMove

	Score, Outcome       int // for the side to move
	HasScore, HasOutcome bool
	// Forced says that the score announces a forced result.
	Forced bool
	// Kept says that the filters keep it, and that [Sources.Exclude] did not name its game.
	Kept bool
	// Target is its expected result, and HeldOut says that it is in the validation split.
	Target  float32
	HeldOut bool
}

// Walk visits every position of one part, in order. A Position is valid only during the call.
func (s *Set) Walk(part int, visit func(*Position)) error { return s.walk(part, everyKey, visit) }

// WalkHeldOut is Walk for the validation split alone.
func (s *Set) WalkHeldOut(part int, visit func(*Position)) error {
	return s.walk(part, s.holdsOut, visit)
}

func (s *Set) walk(part int, wanted func(uint64) bool, visit func(*Position)) error {
	var p Position
	var targets []float32
	return s.parts[part](wanted, func(q *sequence) {
		fitted := s.wasFitted(q)
		targets = s.targets(targets, q)
		for i := range q.rows {
			r := &q.rows[i]
			p = Position{
				Position: &r.position, Source: q.source, Game: q.game, Ply: r.ply, Move: r.move,
				Score: r.score, Outcome: r.outcome, HasScore: r.hasScore, HasOutcome: r.hasOutcome,
				Forced: r.isMate(), Kept: !fitted && s.skipReason(r) == kept, Target: targets[i], HeldOut: s.holdsOut(q.key),
			}
			visit(&p)
		}
	})
}

// InOrder calls prepare for several parts at once, and the functions that it returns one
// at a time, in the order of the parts. A part keeps its worker until then, which bounds the memory.
func (s *Set) InOrder(ctx context.Context, progress func(done, total int), prepare func(part int) (finish func() error, err error)) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(s.workers)
	turn := make(chan struct{})
	close(turn)
	progress(0, len(s.parts))
	for part := 0; part < len(s.parts) && running.Err() == nil; part++ {
		mine, next := turn, make(chan struct{})
		turn = next
		group.Go(func() error {
			finish, err := prepare(part)
			if err != nil {
				return err
			}
			select {
			case <-mine:
			case <-running.Done():
				return running.Err()
			}
			if err := finish(); err != nil {
				return err
			}
			progress(part+1, len(s.parts))
			close(next)
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
