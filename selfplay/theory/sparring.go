package theory

import (
	"context"
	"math/rand/v2"

	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// sparring prepares a theory for an opponent. The theory plays its best moves against
// an engine, and the position at which a game leaves it is searched next. So the
// searches go to the mistakes that are really made, as often as they are made.
type sparring struct {
	*builder
	// limit is the opponent's nodes a move. Each move draws between half and twice that.
	limit int64
	// idle holds the opponents that are in no game. There is one for each thread.
	idle chan *engine.Engine
}

func newSparring(b *builder, o engine.Options, limit int64, threads int) (*sparring, error) {
	s := &sparring{builder: b, limit: limit, idle: make(chan *engine.Engine, min(cores.Count(threads), maxRound))}
	o.HashKB = engine.HashFor(limit)
	for range cap(s.idle) {
		opponent, err := engine.New(o)
		if err != nil {
			return nil, err
		}
		s.idle <- opponent
	}
	return s, nil
}

// plan plays a round of games from a node, and returns the searches that would
// take them further. Played counts the games, and so seeds them.
func (s *sparring) plan(ctx context.Context, from nodeID, played *int) ([]task, error) {
	exits := make([]*task, s.roundSize())
	err := cores.Each(ctx, cap(s.idle), len(exits), func(i int) error {
		opponent := <-s.idle
		exits[i] = s.play(ctx, opponent, from, *played+i)
		s.idle <- opponent
		return nil
	})
	if err != nil {
		return nil, err
	}
	*played += len(exits)
	var r round
	for _, exit := range exits {
		if exit != nil {
			s.addTask(&r, *exit)
		}
	}
	if len(r.tasks) > 0 {
		s.addRechecks(&r, from)
	}
	return r.tasks, nil
}

// play plays one game, in which the theory has Sente if the number is even. It returns the
// search that the theory lacked, or nil if the game was decided or came to a repetition.
func (s *sparring) play(ctx context.Context, opponent *engine.Engine, id nodeID, number int) *task {
	game := s.start.Clone()
	for _, m := range s.path(id) {
		if game.Play(m) != nil {
			return nil
		}
	}
	random := rand.New(rand.NewPCG(uint64(number), uint64(s.limit)))
	for opponent.NewGame(); game.Result() == rules.Ongoing; {
		n := &s.nodes[id]
		switch {
		case decided(int(n.value)):
			return nil
		case n.rest > n.value:
			return &task{Position: id}
		}
		move := s.bestMove(n).move
		if game.Position().Side() != rules.Color(number%2) {
			limit := max(1, (s.limit+random.Int64N(s.limit+1))>>random.IntN(2))
			move = opponent.Search(ctx, game, engine.Limits{Nodes: limit}).Lines[0].Moves[0]
		}
		e := n.find(move)
		switch {
		case recurs(game, move):
			return nil
		case e == nil, e.child == leaf && s.costBelow(n, e) == 0:
			return &task{id, move}
		case e.child < root || game.Play(move) != nil:
			return nil
		}
		id = e.child
	}
	return nil
}
