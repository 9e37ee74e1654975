package selfplay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/usi"
)

// table is where one worker plays a job's games, one after another.
type table struct {
	job   *Job
	seats []seat // one for each of the job's players
}

// sheet is a game in progress.
type sheet struct {
	game   *rules.Game
	record dataset.Game
	nodes  int64
	notes  []string
}

// seatPlayers starts the engines that are not yet running.
func (t *table) seatPlayers(ctx context.Context) error {
	for _, p := range t.job.setup.Players[len(t.seats):] {
		s, err := newSeat(ctx, p, t.job.setup.Rules)
		if err != nil {
			return err
		}
		t.seats = append(t.seats, s)
	}
	for _, s := range t.seats {
		if err := s.newGame(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) close() {
	for _, s := range t.seats {
		s.close()
	}
}

// playerOf returns which of the job's players has a colour in a game.
func (t *table) playerOf(index int, c rules.Color) int { return (index + int(c)) % len(t.seats) }

// play plays a game to its end. Every game of the product is played here.
func (t *table) play(ctx context.Context, index int) (*sheet, error) {
	if err := t.seatPlayers(ctx); err != nil {
		return nil, err
	}
	s, err := t.open(ctx, index)
	for err == nil && s.record.Result == rules.Ongoing && t.job.goesOn(s.game) {
		err = t.move(ctx, s)
	}
	if err != nil {
		return nil, err
	}
	s.conclude()
	for _, c := range []rules.Color{rules.Sente, rules.Gote} {
		t.seats[t.playerOf(index, c)].gameOver(s.record.Result.Outcome(c))
	}
	return s, nil
}

// open plays a game's opening.
func (t *table) open(ctx context.Context, index int) (*sheet, error) {
	if t.job.paired != nil {
		game, err := t.job.paired.game(ctx, index/2)
		if err != nil {
			return nil, err
		}
		return newSheet(index, game), nil
	}
	d := newDice(t.job.setup.Seed, index)
	game, err := t.job.selfPlayOpening(index, d)
	if err != nil {
		return nil, err
	}
	s, own := newSheet(index, game), t.seats[0].(*ownSeat)
	for _, sampled := t.job.setup.Opening.plies(); err == nil && sampled > 0 && t.job.goesOn(game); sampled-- {
		var c choice
		if c, err = own.sample(ctx, game, t.job.setup.Opening, d); err == nil {
			err = s.add(c)
		}
	}
	s.record.OpeningPlies = game.Plies()
	return s, err
}

// move has the side to move play, resign or forfeit.
func (t *table) move(ctx context.Context, s *sheet) error {
	side := s.game.Position().Side()
	player := t.playerOf(s.record.Index, side)
	c, err := t.seats[player].choose(ctx, s.game)
	switch forfeit, isForfeit := errors.AsType[*usi.Forfeit](err); {
	case isForfeit:
		s.record.Result, s.record.Termination = rules.Win(side.Other()), forfeit.Termination
		s.notes = append(s.notes, fmt.Sprintf("game %d: %c forfeits, since %v", s.record.Index, 'A'+player, forfeit))
	case err != nil:
		return err
	case c.move == rules.NoMove:
		s.record.Result, s.record.Termination = rules.Win(side.Other()), rules.Resignation
	default:
		return s.add(c)
	}
	return nil
}

// newSheet starts the record of a game whose moves so far were no player's choice.
func newSheet(index int, game *rules.Game) *sheet {
	given := game.Plies()
	s := &sheet{game: game, record: dataset.Game{
		Index: index, Start: game.Start().SFEN(), OpeningPlies: given, RandomPlies: given,
		Scores: make([]int16, given, given+2*pliesPerGame), Depths: make([]uint8, given, given+2*pliesPerGame),
	}}
	for i := range given {
		s.record.Scores[i] = dataset.NoScore
	}
	return s
}

func (s *sheet) add(c choice) error {
	s.record.Scores, s.record.Depths = append(s.record.Scores, c.score), append(s.record.Depths, c.depth)
	s.nodes += c.nodes
	return s.game.Play(c.move)
}

func (s *sheet) conclude() {
	r := &s.record
	r.Moves = slices.Clone(s.game.Moves())
	if r.Result == rules.Ongoing {
		r.Result, r.Termination = s.game.Result(), s.game.Termination()
	}
	if r.Result == rules.Ongoing {
		r.Result, r.Termination = rules.Draw, rules.MaxPlies
	}
}
