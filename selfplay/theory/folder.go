package theory

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/store"
)

// folder writes a growing theory. The caller holds its lock.
type folder struct {
	dir      string
	manifest *manifest
	// full counts the shards that will not change, and records holds the searches after them.
	full    int
	records []searchRecord
}

// newFolder goes on from a stored theory's sound part.
func newFolder(s *stored) (*folder, error) {
	t, dir := s.sound, s.name
	f := &folder{dir: dir, manifest: &t.manifest, full: t.manifest.searches() / shardSearches, records: s.tail}
	for i, r := range f.records {
		run, _ := t.graph.runAfter(t.graph.path(r.position))
		f.records[i].sfen = run.Position().SFEN()
	}
	for _, table := range []string{searchesDir, movesDir} {
		if err := os.MkdirAll(filepath.Join(dir, table), 0o777); err != nil {
			return nil, store.Explain(dir, err)
		}
	}
	return f, nil
}

// searches counts the searches so far, saved or not.
func (f *folder) searches() int { return f.full*shardSearches + len(f.records) }

// save writes the new searches, and then the manifest that makes them part of the theory.
func (f *folder) save() error {
	f.manifest.Version = formatVersion
	stale := slices.Clone(f.manifest.Shards[f.full:])
	from := f.full
	f.manifest.Shards = f.manifest.Shards[:f.full]
	for records := range slices.Chunk(f.records, shardSearches) {
		s, err := f.writeShard(len(f.manifest.Shards), records)
		if err != nil {
			return err
		}
		if f.manifest.Shards = append(f.manifest.Shards, s); len(records) == shardSearches {
			f.full, f.records = f.full+1, f.records[shardSearches:]
		}
	}
	if err := f.manifest.write(f.dir); err != nil {
		return err
	}
	if from == 0 {
		if err := f.manifest.spareFirstShard(f.dir); err != nil {
			return err
		}
	}
	if len(stale) > 0 && stale[0].Searches != f.manifest.Shards[from].Searches {
		for _, table := range stale[0].tables(from) {
			_ = os.Remove(filepath.Join(f.dir, table.file)) // or sweep will
		}
	}
	return nil
}

func (f *folder) writeShard(i int, records []searchRecord) (s shard, err error) {
	s.Searches = len(records)
	for _, r := range records {
		for _, signature := range r.engines {
			if !slices.Contains(s.Engines, signature) {
				s.Engines = append(s.Engines, signature)
			}
		}
	}
	write := func(t table, encode func([]searchRecord) ([]byte, error)) (string, error) {
		file, err := encode(records)
		if err != nil {
			return "", err
		}
		return checksum(file), store.WriteFile(filepath.Join(f.dir, t.file), file)
	}
	if s.SearchesHash, err = write(s.tables(i)[0], encodeSearches); err == nil {
		s.MovesHash, err = write(s.tables(i)[1], encodeMoves)
	}
	return s, err
}

// sweep removes the shards that a killed writer left and the manifest does not list.
func (f *folder) sweep() {
	listed := map[string]bool{}
	for i, s := range f.manifest.Shards {
		listed[path.Base(s.tables(i)[0].file)] = true
	}
	const shardName = "000000-0000.arrow"
	for _, table := range []string{searchesDir, movesDir} {
		dir := filepath.Join(f.dir, table)
		store.Sweep(dir)
		entries, _ := os.ReadDir(dir)
		for _, e := range entries {
			if isShard, _ := filepath.Match(strings.ReplaceAll(shardName, "0", "[0-9]"), e.Name()); isShard && !listed[e.Name()] {
				_ = os.Remove(filepath.Join(dir, e.Name()))
			}
		}
	}
}
