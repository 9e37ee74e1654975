package sample

import (
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/eval/origin"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func (s *Sources) addDataset(path string) error {
	d, err := dataset.Open(path)
	if err != nil {
		return err
	}
	if d.Games() == 0 {
		return input.Errorf("the dataset %s has no games yet: let the command that makes it go on", path)
	}
	if err := s.requireRules(path, d.Spec().Rules); err != nil {
		return err
	}
	if engine := d.Spec().Engine; engine != "" && !slices.Contains(s.Engines, engine) {
		s.Engines = append(s.Engines, engine)
	}
	repeats, locate, parts := s.seen.Repeats(d.Spec()), d.Spec().Locator(), len(s.parts)
	for _, shard := range d.Shards() {
		repeated := map[int]bool{}
		for index := shard.First; index < shard.End(); index++ {
			if repeats(index) {
				repeated[index] = true
			} else {
				s.noteGame(locate, index, false)
			}
		}
		if s.Repeated += len(repeated); len(repeated) < shard.Count {
			fmt.Fprintln(s.digest, shard.PositionsFile.SHA256, len(repeated))
			s.parts = append(s.parts, (&shardReader{data: d, shard: shard, locate: locate, skip: repeated}).read)
		}
	}
	if len(s.parts) > parts {
		s.Used = append(s.Used, origin.Source{File: origin.File{Name: path, Hash: DatasetHash(d)}, Games: d.Games(), Positions: d.Positions()})
	}
	return nil
}

// replayer turns one game after another into rows.
type replayer struct {
	sequence
	rules   rules.Rules
	trusted bool   // the moves are known to be legal
	sfen    string // of start
	start   rules.Position
	seen    map[uint64]bool
}

// begin sets start to a game's first position.
func (r *replayer) begin(g *dataset.Game) (err error) {
	if g.Start != r.sfen || r.sfen == "" {
		if r.start, err = rules.ParseSFEN(g.Start, r.rules); err != nil {
			return err
		}
		r.sfen = g.Start
	}
	return nil
}

// keyOf hashes a game's start and moves. It takes no seed, so a game is held out in
// every generation that uses it.
func (r *replayer) keyOf(g *dataset.Game) (uint64, error) {
	if err := r.begin(g); err != nil {
		return 0, err
	}
	key := mix(r.start.Key())
	for _, m := range g.Moves {
		key = mix(key ^ uint64(m))
	}
	return key, nil
}

// replay makes a game the sequence.
func (r *replayer) replay(g *dataset.Game, key uint64) error {
	if err := r.begin(g); err != nil {
		return err
	}
	r.key, r.game = key, int64(g.Index)
	labelled := hasOutcome(g.Termination)
	rows := slices.Grow(r.rows[:0], len(g.Moves)+1)[:len(g.Moves)+1]
	rows[0].position = r.start
	for ply, m := range g.Moves {
		at := &rows[ply]
		if !r.trusted && !at.position.IsLegal(m) {
			return fmt.Errorf("the move %s at ply %d is illegal", m, ply)
		}
		at.position.Play(m, &rows[ply+1].position)
		at.move, at.ply, at.excluded = m, ply, ply < g.RandomPlies
		at.score, at.hasScore = int(g.Scores[ply]), g.Scores[ply] != dataset.NoScore
		at.outcome, at.hasOutcome = g.Result.Outcome(at.position.Side()), labelled
	}
	r.rows = rows[:len(g.Moves)]
	if g.Termination == rules.Repetition || g.Termination == rules.PerpetualCheck || g.Termination == rules.MutualPerpetualCheck {
		r.markRepeats()
	}
	return nil
}

// hasOutcome is false if a game's result says nothing about its positions, as
// after a forfeit or at the ply limit.
func hasOutcome(t rules.Termination) bool {
	return t.ByRules() || t == rules.Resignation || t == rules.Agreed
}

// markRepeats excludes repeated positions, so that the cycle that ends a game
// counts once. Their scores also depend on a history that no evaluation sees.
func (r *replayer) markRepeats() {
	clear(r.seen)
	for i := range r.rows {
		key := r.rows[i].position.Key()
		r.rows[i].excluded = r.rows[i].excluded || r.seen[key]
		r.seen[key] = true
	}
}
