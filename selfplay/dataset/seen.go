package dataset

import (
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"
)

// ScoresPrefix begins the names of the settings that say who rescored a dataset's games.
const ScoresPrefix = "scores-"

// Seen lets a reader of several datasets count each game once. A game is known by the
// settings that played it and its index there, so a rescored copy repeats its sources.
// The zero value has seen no game.
type Seen struct {
	games map[string][]bool // by origin, then by index
}

// Repeats returns a function for the games of a dataset with the given spec. It reports
// whether the game with an index was seen before, and marks it as seen.
func (s *Seen) Repeats(spec Spec) func(index int) bool {
	if s.games == nil {
		s.games = map[string][]bool{}
	}
	locate := spec.Locator()
	return func(index int) bool {
		id, index := locate(index)
		seen := s.games[id]
		if index >= len(seen) {
			seen = append(seen, make([]bool, index+1-len(seen))...)
			s.games[id] = seen
		}
		repeated := seen[index]
		seen[index] = true
		return repeated
	}
}

// Locator returns a function that finds where the game with an index was first stored:
// the start of that dataset's ID, and the game's index there.
func (s Spec) Locator() func(index int) (id string, first int) {
	origins := s.origins()
	return func(index int) (string, int) {
		from := origins
		for ; len(from) > 1 && index >= from[0].games; from = from[1:] {
			index -= from[0].games
		}
		return from[0].id, index
	}
}

// An origin is the dataset that first held some consecutive games.
type origin struct {
	id    string // the start of its spec's ID
	games int    // not recorded for the last origin, which may grow
}

// sourcePattern matches one entry of the setting "sources", which rescoring writes
// when it joins datasets.
var sourcePattern = regexp.MustCompile(`(?:(\d+) games of )?\w+ ([0-9a-f]{12}) \(seed \d+\)`)

// origins returns where a dataset's games were played, in the order of the games.
func (s Spec) origins() (all []origin) {
	for _, entry := range sourcePattern.FindAllStringSubmatch(s.Settings["sources"], -1) {
		games, _ := strconv.Atoi(entry[1]) // 0 for the last entry
		all = append(all, origin{entry[2], games})
	}
	if all != nil {
		return all
	}
	return []origin{{id: fmt.Sprintf("%.12s", s.WithoutScorer().ID())}}
}

// WithoutScorer returns the spec of the games as they were played, before any rescoring.
func (s Spec) WithoutScorer() Spec {
	s.Settings = maps.Clone(s.Settings)
	maps.DeleteFunc(s.Settings, func(name, _ string) bool { return strings.HasPrefix(name, ScoresPrefix) })
	return s
}
