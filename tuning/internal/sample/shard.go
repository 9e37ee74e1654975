package sample

import (
	"slices"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// fewGames is the greatest share of a shard's games that stays in memory between readings.
const fewGames = 1.0 / 8

// shardReader reads one shard, once in each pass over the data. Its readings must not overlap.
type shardReader struct {
	data   *dataset.Dataset
	shard  dataset.Shard
	locate locator
	skip   map[int]bool // by the index of a game

	// keys has each game's key, from the first reading on.
	keys []uint64
	// legal says that every move has been checked. Later readings need not check them again,
	// since the shard's hash shows that they are the same moves.
	legal bool
	// kept holds, by their place in keys, the games of a reading that wanted few. Those
	// are mostly the held-out ones, which a fit asks for again at its end.
	kept map[int]dataset.Game
}

func (s *shardReader) read(wanted func(key uint64) bool, visit func(*sequence)) (err error) {
	r := replayer{sequence: sequence{source: s.data.Dir(), locate: s.locate}, rules: s.data.Spec().Rules, trusted: s.legal, seen: map[uint64]bool{}}
	var games []dataset.Game
	if s.keys == nil {
		if games, err = s.decode(); err != nil {
			return err
		}
		keys := make([]uint64, len(games))
		for i := range games {
			if keys[i], err = r.keyOf(&games[i]); err != nil {
				return s.blame(&games[i], err)
			}
		}
		s.keys = keys
	}

	var chosen []int
	for i, key := range s.keys {
		if wanted(key) {
			chosen = append(chosen, i)
		}
	}
	for _, i := range chosen {
		g, isKept := s.kept[i]
		if !isKept {
			if games == nil {
				if games, err = s.decode(); err != nil {
					return err
				}
			}
			g = games[i]
		}
		if err := r.replay(&g, s.keys[i]); err != nil {
			return s.blame(&g, err)
		}
		visit(&r.sequence)
	}
	s.legal = s.legal || len(chosen) == len(s.keys)
	if games != nil && float64(len(chosen)) <= fewGames*float64(len(games)) {
		s.keep(games, chosen)
	}
	return nil
}

func (s *shardReader) decode() ([]dataset.Game, error) {
	games, err := s.data.Read(s.shard)
	return slices.DeleteFunc(games, func(g dataset.Game) bool { return s.skip[g.Index] }), err
}

// keep copies the chosen games, since a shard's games share their memory.
func (s *shardReader) keep(games []dataset.Game, chosen []int) {
	s.kept = make(map[int]dataset.Game, len(chosen))
	for _, i := range chosen {
		g := games[i]
		g.Moves, g.Scores, g.Depths = slices.Clone(g.Moves), slices.Clone(g.Scores), nil
		s.kept[i] = g
	}
}

func (s *shardReader) blame(g *dataset.Game, err error) error {
	return input.Errorf("%s, game %d: %w", s.data.Dir(), g.Index, err)
}
