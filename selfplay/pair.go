package selfplay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

var errNoOpening = input.Errorf("every opening ends the game or reaches max-plies: give fewer --opening-plies, or another start")

// CheckOpenings fails if no opening leaves a match anything to play.
func (j *Job) CheckOpenings(ctx context.Context) error {
	games, err := j.playable(ctx, 2)
	if err == nil && games == 0 {
		err = errNoOpening
	}
	return err
}

// drawsOpenings reports whether the job is a match whose openings come from pairedOpenings.
func (j *Job) drawsOpenings() bool { return j.paired != nil && !j.repeatsStarts() }

// repeatsStarts reports whether games take the start positions in turn, with nothing
// added, and differ by their node limits.
func (j *Job) repeatsStarts() bool {
	return j.source.theory != nil || j.setup.Vary && j.setup.Opening.Plies == None && j.source.book == nil
}

// OneStart reports whether the user has asked for every game to begin at the same
// position. The games are then independent samples of play from there.
func (j *Job) OneStart() bool {
	return j.repeatsStarts() && j.lines() == 0 && len(j.source.starts) == 1
}

// openings returns the openings of a range of a match's games, for withOpenings on
// another machine. That machine then need not draw every opening before them. The
// text is empty if each game can find its own opening.
func (j *Job) openings(ctx context.Context, r dataset.Range) (text []byte, err error) {
	for pair := r.First / 2; j.drawsOpenings() && 2*pair < r.End(); pair++ {
		game, err := j.pairOpening(ctx, pair)
		if err != nil {
			return nil, err
		}
		text = fmt.Appendln(text, game)
	}
	return text, nil
}

// withOpenings returns the job, with what openings gave for a range.
func (j *Job) withOpenings(r dataset.Range, text []byte) (*Job, error) {
	if len(text) == 0 {
		return j, nil
	}
	positions := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
	if !j.drawsOpenings() || len(positions) != (r.End()+1)/2-r.First/2 {
		return nil, fmt.Errorf("%v came with %d openings", r, len(positions))
	}
	with := *j
	with.given = map[int]*rules.Game{}
	for i, position := range positions {
		game, err := parseStart(position, j.setup.Rules, j.setup.MaxPlies)
		if err != nil {
			return nil, fmt.Errorf("an opening of %v: %w", r, err)
		}
		with.given[r.First/2+i] = game
	}
	return &with, nil
}

// PlayPair plays both games of a pair, with other parameters for the two players, and
// returns the first player's half points. The opening depends on the pair's number
// alone. So the openings never run out, and unlike a match's they may repeat.
func (j *Job) PlayPair(ctx context.Context, pair int, a, b engine.Params) (halfPoints int, err error) {
	if j.paired == nil || pair < 0 {
		return 0, errors.New("only a match has pairs, and they are numbered from 0")
	}
	with := *j
	with.players = slices.Clone(j.players)
	with.players[0].Params, with.players[1].Params = a, b
	if j.drawsOpenings() {
		opening, err := j.independentOpening(pair)
		if err != nil {
			return 0, err
		}
		with.given = map[int]*rules.Game{pair: opening}
	}
	runner := &gameRunner{job: &with}
	defer runner.close()
	for index := 2 * pair; index < 2*pair+2; index++ {
		s, err := runner.play(ctx, index)
		if err != nil {
			return 0, err
		}
		halfPoints += 1 + s.record.Result.Outcome(s.record.SideOfA())
	}
	return halfPoints, nil
}

func (j *Job) independentOpening(pair int) (*rules.Game, error) {
	rng := newRandomSource(*j.setup.Seed, pair)
	for miss := range maxMisses {
		if game, err := j.paired.draw(pair+miss, rng); err != nil || j.continues(game) {
			return game, err
		}
	}
	return nil, errNoOpening
}
