package rescore

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// source is a dataset's part in the output.
type source struct {
	*dataset.Dataset
	spec  dataset.Spec // without the settings of an earlier rescoring
	games int          // those before its first gap
}

// sources are the datasets to rescore. The output numbers their games in this order.
type sources []source

func openSources(paths []string, out string, report progress.Reporter) (all sources, err error) {
	for _, path := range paths {
		s, err := openSource(path, out)
		if err != nil {
			return nil, err
		}
		if s.games < s.Games() {
			report.Warnf("%s is unfinished, so only its first %d games are rescored; let the command that makes it go on, then run this again", path, s.games)
		}
		if len(all) > 0 && s.spec.Rules != all[0].spec.Rules {
			return nil, input.Errorf("%s was played under the rules %s, but %s under %s: games under different rules are never pooled, so rescore each by itself",
				path, s.spec.Rules, all[0].Dir(), all[0].spec.Rules)
		}
		same := slices.IndexFunc(all, func(earlier source) bool { return earlier.spec.ID() == s.spec.ID() })
		if same < 0 {
			all = append(all, s)
			continue
		}
		report.Warnf("%s repeats games of %s; they count once", path, all[same].Dir())
		if s.games > all[same].games {
			all[same] = s
		}
	}
	return all, nil
}

func openSource(path, out string) (s source, err error) {
	if s.Dataset, err = dataset.Open(path); err != nil {
		return s, err
	}
	if isSameFolder(path, out) {
		return s, input.Errorf("%s cannot be rescored in place: give --out another folder", path)
	}
	for _, shard := range s.Shards() {
		if shard.First == s.games {
			s.games = shard.End()
		}
	}
	if s.games == 0 {
		return s, input.Errorf("the dataset %s does not have its first games yet: let the command that makes it go on", path)
	}
	s.spec = s.Spec().WithoutScorer()
	return s, nil
}

func isSameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (all sources) games() (total int) {
	for _, s := range all {
		total += s.games
	}
	return total
}

// spec describes the games. If the sources differ in more than their seeds, no one
// setup played them, so they are described as imported.
func (all sources) spec() dataset.Spec {
	spec := all[0].spec
	if !all.shareSetup() {
		spec = dataset.Spec{Kind: dataset.KindImport, Rules: spec.Rules, Opening: "imported", ShardGames: spec.ShardGames}
	}
	settings := map[string]string{}
	maps.Copy(settings, spec.Settings)
	if spec.Settings = settings; len(all) > 1 {
		settings["sources"] = all.describe()
	}
	return spec
}

func (all sources) shareSetup() bool {
	for i, s := range all[1:] {
		s.spec.Seed = all[0].spec.Seed
		splitsPair := s.spec.Kind == dataset.KindMatch && all[i].games%2 == 1
		if s.spec.ID() != all[0].spec.ID() || splitsPair {
			return false
		}
	}
	return true
}

// describe identifies the sources. The last one's size is left out: it may grow
// without changing any game's number.
func (all sources) describe() string {
	var parts []string
	for i, s := range all {
		part := fmt.Sprintf("%s %.12s (seed %d)", s.spec.Kind, s.spec.ID(), s.spec.Seed)
		if i < len(all)-1 {
			part = fmt.Sprintf("%d games of %s", s.games, part)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", then ")
}

// each visits the games of some ranges, which must be in order, until visit returns
// false. Games have their numbers in the output. A shard is read only if it is needed.
func (all sources) each(ranges []dataset.Range, visit func(dataset.Game) bool) error {
	offset := 0
	for _, s := range all {
		for _, shard := range s.Shards() {
			var games []dataset.Game
			for index := shard.First; index < min(shard.End(), s.games); index++ {
				for len(ranges) > 0 && ranges[0].End() <= offset+index {
					ranges = ranges[1:]
				}
				if len(ranges) == 0 || offset+index < ranges[0].First {
					continue
				}
				if games == nil {
					var err error
					if games, err = s.Read(shard); err != nil {
						return err
					}
				}
				game := games[index-shard.First]
				if game.Index += offset; !visit(game) {
					return nil
				}
			}
		}
		offset += s.games
	}
	return nil
}
