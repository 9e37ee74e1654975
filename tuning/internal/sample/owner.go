package sample

import (
	"path/filepath"
	"regexp"

	"github.com/onekingshogi/oneking/eval/origin"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/plaintable"
)

var shardPath = regexp.MustCompile(`^(.*/)positions/\d{6}\.arrow$`)

// owner returns the spec of the dataset whose shard the file at path is, if it is one.
func owner(path string) (spec dataset.Spec, found bool, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return spec, false, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil { // reading the file reports any fault
		path = target
	}
	if parts := shardPath.FindStringSubmatch(filepath.ToSlash(path)); parts != nil {
		return dataset.RecordedSpec(filepath.FromSlash(parts[1]))
	}
	return spec, false, nil
}

func (s *Sources) requireOwnersRules(path string) error {
	spec, found, err := owner(path)
	if !found {
		return err
	}
	return s.requireRules(path, spec.Rules)
}

// tableGames records which games a table holds. Only a dataset's own file says whose they are.
// Any other table is known by its hash. The test reports whether an earlier source held a row's game.
func (s *Sources) tableGames(path, hash string) (_ locator, isRepeat func(*plaintable.Row) bool, _ error) {
	spec, found, err := owner(path)
	if !found {
		whole := origin.Games{ID: hash[:12], Table: true}
		s.games = append(s.games, whole)
		return func(int) (string, int) { return whole.ID, 0 }, func(*plaintable.Row) bool { return false }, err
	}
	locate, repeats, repeated := spec.Locator(), s.seen.Repeats(spec), map[uint64]bool{}
	return locate, func(r *plaintable.Row) bool {
		if r.Group >= dataset.MaxShards*dataset.MaxShardGames {
			return false
		}
		if _, met := repeated[r.Group]; !met {
			if repeated[r.Group] = repeats(int(r.Group)); !repeated[r.Group] {
				s.noteGame(locate, int(r.Group), true)
			}
		}
		return repeated[r.Group]
	}, err
}
