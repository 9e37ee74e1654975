package analysis

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Conditions are what a set of games was played under; see [dataset.Spec].
type Conditions struct {
	Rules    rules.Rules       `json:"rules"`
	Kind     dataset.Kind      `json:"kind"`
	Nodes    int64             `json:"nodes"` // 0 if there was no such limit
	Start    string            `json:"start"`
	Opening  string            `json:"opening"`
	Weights  []dataset.Weights `json:"weights"`
	Engine   string            `json:"engine"`
	Settings map[string]string `json:"settings"`
	Datasets []Source          `json:"datasets"`
}

// FromTheory reports whether the games follow the lines of an opening theory.
func (c Conditions) FromTheory() bool { return c.Opening == "theory" }

// Sampled reports whether the games open with moves that were sampled among the near-best.
func (c Conditions) Sampled() bool { return c.Opening == "sampled" || c.Opening == "even" }

// WeightNames joins the names of the players' weights.
func (c Conditions) WeightNames(separator string) string {
	names := make([]string, len(c.Weights))
	for i, w := range c.Weights {
		names[i] = w.Name
	}
	return strings.Join(names, separator)
}

// startPlies counts the moves that Start gives to every game.
func (c Conditions) startPlies() int {
	start, err := rules.ParseGame(c.Start, c.Rules)
	if err != nil {
		return 0
	}
	return start.Plies()
}

// Source is one dataset's part in a set of games.
type Source struct {
	Path  string `json:"path"`
	Seed  uint64 `json:"seed"`
	Games int    `json:"games"` // not counting those of an earlier dataset
}

// Collection is games that may be pooled, in memory at about five bytes a move.
type Collection struct {
	Conditions
	// Games are in the order of their datasets, and then of their indexes.
	Games    []dataset.Game
	Warnings []string
}

// Load reads datasets, which may still be being written. It refuses to pool
// datasets that differ in more than their seeds. A game that two of them hold, as
// a dataset and its rescored copy do, is taken from the first.
func Load(ctx context.Context, paths []string, o Options) (*Collection, error) {
	if len(paths) == 0 {
		return nil, input.Errorf("no dataset is given")
	}
	l := loader{maxGames: o.MaxGames}
	for _, path := range paths {
		if err := l.add(path); err != nil {
			return nil, err
		}
	}
	if l.total == 0 {
		return nil, input.Errorf("%s holds no games yet: play some with `oneking selfplay`", strings.Join(paths, ", "))
	}
	l.Games = make([]dataset.Game, l.total)
	if err := cores.Each(ctx, o.Workers, len(l.reads), func(i int) error { return l.reads[i].into(l.Games) }); err != nil {
		return nil, err
	}
	l.Warnings = append(l.Warnings, l.warnings()...)
	return new(l.Collection), nil
}

// loader plans which games to read, so that the shards can be read in parallel.
type loader struct {
	Collection
	maxGames, total int
	first           dataset.Spec
	seen            dataset.Seen
	reads           []shardRead
}

// shardRead copies some games of a shard into a collection, one after another.
type shardRead struct {
	data    *dataset.Dataset
	shard   dataset.Shard
	offsets []int
	first   int // where in the collection they go
}

func (r shardRead) into(all []dataset.Game) error {
	games, err := r.data.Read(r.shard)
	if err != nil {
		return err
	}
	for i, offset := range r.offsets {
		all[r.first+i] = games[offset]
	}
	return nil
}

func (l *loader) add(path string) error {
	data, err := dataset.Open(path)
	if err != nil {
		return err
	}
	spec := data.Spec()
	isRepeat, before, repeats := l.seen.Repeats(spec), l.total, 0
	for _, shard := range data.Shards() {
		r := shardRead{data: data, shard: shard, first: l.total}
		for index := shard.First; index < shard.End() && (l.maxGames == 0 || index < l.maxGames); index++ {
			if isRepeat(index) {
				repeats++
			} else {
				r.offsets = append(r.offsets, index-shard.First)
			}
		}
		if len(r.offsets) > 0 {
			l.reads, l.total = append(l.reads, r), l.total+len(r.offsets)
		}
	}
	// A dataset that only repeats games adds nothing to the pool, whoever scored it.
	if onlyRepeats := repeats > 0 && l.total == before; !onlyRepeats {
		if err := l.checkConditions(path, spec); err != nil {
			return err
		}
	}
	l.Datasets = append(l.Datasets, Source{path, spec.Seed, l.total - before})
	if repeats > 0 {
		l.warn("%s repeats games of a dataset before it (%d with the same seed, settings and index). They count once.", path, repeats)
	}
	if data.Games() == 0 {
		l.warn("%s holds no games yet.", path)
	}
	return nil
}

// checkConditions takes the conditions from the first dataset, and refuses a later
// one that differs.
func (l *loader) checkConditions(path string, spec dataset.Spec) error {
	spec.Seed = 0
	if spec.Kind == dataset.KindImport {
		spec.Settings = nil // an import's settings only identify its file
	}
	if len(l.Datasets) == 0 {
		l.first = spec
		l.Conditions = Conditions{
			Rules: spec.Rules, Kind: spec.Kind, Nodes: spec.Nodes, Start: spec.Start, Opening: spec.Opening,
			Weights: append([]dataset.Weights{}, spec.Weights...), Engine: spec.Engine, Settings: map[string]string{},
		}
		maps.Copy(l.Settings, spec.Settings)
	}
	if differences := l.first.Differences(spec); len(differences) > 0 {
		return input.Errorf("cannot add %s to the games of %s: %s. Games played under other conditions are never pooled: take each dataset alone, or compare rules, strengths and starts with `oneking study`",
			path, l.Datasets[0].Path, strings.Join(differences, "; "))
	}
	return nil
}

func (l *loader) warn(format string, args ...any) {
	l.Warnings = append(l.Warnings, fmt.Sprintf(format, args...))
}
