package theory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// Growth is deterministic, so a damaged shard is repaired by growing the theory again in
// repairDir, with the results of the sound shards in place of their searches. A rebuilt
// file is accepted only if it has the checksum that the manifest lists.
const (
	repairDir = ".repair"
	// damagedDir keeps the files that a repair took out of the theory.
	damagedDir = "damaged"
)

// errDiverged says that a replay planned another search than the stored one.
var errDiverged = errors.New("the growth cannot be replayed")

// replay directs a grower to repeat an earlier growth.
type replay struct {
	stages []stage
	// shards holds each shard's records, or nil if it is damaged.
	shards [][]searchRecord
	// end is the number of searches at which the last damaged shard ends.
	end int
}

// known returns the stored result of the nth search, or nil if it is lost.
func (r *replay) known(n int, t task, b *builder) (*finding, error) {
	records := r.shards[n/shardSearches]
	if records == nil {
		return nil, nil
	}
	stored := records[n%shardSearches]
	f := &finding{Shallow: stored.shallow, Depth: int(stored.depth), Nodes: stored.nodes}
	if stored.rest != noRest {
		f.Rest = int(stored.rest)
	}
	for _, m := range stored.moves {
		f.Lines = append(f.Lines, engine.Line{Score: int(m.score), Moves: append([]rules.Move{m.move}, m.line...)})
	}
	same := stored.position == t.Position
	if b.isNew(t) {
		same = t == task{stored.parent, stored.via}
	}
	if request, p := b.request(t); !same || f.check(p, request) != nil {
		return nil, errDiverged
	}
	return f, nil
}

// repair searches a theory's damaged shards again. If that cannot give the same files,
// it cuts the theory down to its sound part.
func (o Options) repair(ctx context.Context, s *stored) (growth Growth, err error) {
	o.Warnf("%v. Its searches are made again", s.damageError())
	growth, err = o.rebuild(ctx, s)
	if err = cmp.Or(ctx.Err(), err); err == nil {
		err = s.takeRebuilt()
	}
	if errors.Is(err, errDiverged) {
		o.Warnf("%v, so the theory goes on from its %d sound positions, without the other %d",
			err, s.sound.Positions(), s.manifest.Positions-s.sound.Positions())
		err = s.keepSound()
	}
	if err != nil {
		return growth, err
	}
	o.Warnf("the files that were taken out of the theory are in %s", filepath.Join(o.Out, damagedDir))
	return growth, os.RemoveAll(filepath.Join(o.Out, repairDir))
}

// rebuild grows the theory in repairDir to the end of its last damaged shard. It resumes an interrupted repair.
func (o Options) rebuild(ctx context.Context, s *stored) (Growth, error) {
	for _, d := range s.damage {
		if !slices.Equal(s.manifest.engines(d.shard), thisEngine) {
			return Growth{}, fmt.Errorf("%w, since another version of the engine searched %s", errDiverged, d.file)
		}
	}
	last := s.damage[len(s.damage)-1].shard
	r := &replay{stages: s.manifest.Schedule.Stages, shards: make([][]searchRecord, last+1), end: last*shardSearches + s.manifest.Shards[last].Searches}
	for i := range r.shards {
		r.shards[i] = s.soundRecords(i)
	}
	o.Out, o.Positions = filepath.Join(o.Out, repairDir), s.manifest.Positions
	rebuilt, err := openFolder(o.Out)
	if err != nil || rebuilt.damage != nil || rebuilt.manifest.Spec != s.manifest.Spec {
		if err := os.RemoveAll(o.Out); err != nil {
			return Growth{}, err
		}
		if rebuilt, err = newStored(o.Out, s.manifest.Spec); err != nil {
			return Growth{}, err
		}
	}
	g, err := newGrower(o, rebuilt)
	if err != nil {
		return Growth{}, err
	}
	g.replay = r
	err = g.run(ctx)
	return Growth{Nodes: g.growth.Nodes}, err
}

// takeRebuilt replaces each damaged file by its twin in repairDir, if all twins have their checksums.
func (s *stored) takeRebuilt() error {
	twins := make([][]byte, len(s.damage))
	for i, d := range s.damage {
		if twins[i], _ = os.ReadFile(filepath.Join(s.name, repairDir, d.file)); checksum(twins[i]) != d.checksum {
			return errDiverged
		}
	}
	for i, d := range s.damage {
		if err := s.restore(d.file, twins[i]); err != nil {
			return err
		}
	}
	return s.manifest.spareFirstShard(s.name)
}

// restore sets a damaged file aside, and writes its sound content.
func (s *stored) restore(file string, content []byte) error {
	if err := s.setAside(file); err != nil {
		return err
	}
	path := filepath.Join(s.name, file)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), store.WriteFile(path, content))
}

// keepSound rewrites the theory as its sound part, with its former size as the goal.
func (s *stored) keepSound() error {
	m := &s.sound.manifest
	for i := len(m.Shards); i < len(s.manifest.Shards); i++ {
		for _, table := range s.manifest.Shards[i].tables(i) {
			if err := s.setAside(table.file); err != nil {
				return err
			}
		}
	}
	if err := s.setAside(manifestName); err != nil { // the spare copy stands in until the new one is written
		return err
	}
	f, err := newFolder(s)
	if err != nil {
		return err
	}
	stages := slices.DeleteFunc(m.Schedule.Stages, func(s stage) bool { return s.Searches >= f.full*shardSearches })
	m.Schedule = schedule{Stages: append(stages, stage{Searches: f.searches()}), Goal: s.manifest.Positions}
	return f.save()
}

// setAside moves a file of the theory, if it exists, to the same place in damagedDir.
func (s *stored) setAside(file string) error {
	path := filepath.Join(s.name, file)
	if _, err := os.Lstat(path); err != nil {
		return nil
	}
	_, err := store.MoveInto(filepath.Join(s.name, damagedDir, filepath.Dir(file)), path)
	return err
}
