package sample

import (
	"path/filepath"
	"regexp"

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

// repeatedRows returns a test for the rows of a dataset's own file: whether an earlier
// source held their game. No other table says whose games it holds.
func (s *Sources) repeatedRows(path string) (func(*plaintable.Row) bool, error) {
	spec, found, err := owner(path)
	repeats, repeated := s.seen.Repeats(spec), map[uint64]bool{}
	return func(r *plaintable.Row) bool {
		if !found || r.Group >= dataset.MaxShards*dataset.MaxShardGames {
			return false
		}
		if _, met := repeated[r.Group]; !met {
			repeated[r.Group] = repeats(int(r.Group))
		}
		return repeated[r.Group]
	}, err
}
