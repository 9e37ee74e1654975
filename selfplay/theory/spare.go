package theory

import (
	"os"
	"path/filepath"

	"github.com/onekingshogi/oneking/internal/store"
)

// Every position is reached through the first shard, so its tables have spare copies. One
// is used only if it has the checksum that the manifest lists.
var spareTables = [2]string{store.SparePath(searchesDir), store.SparePath(movesDir)}

// useSpare reads the spare copy of the first shard's jth table, and reports whether it is sound.
func (s *stored) useSpare(j int, t table) bool {
	content, err := s.read(spareTables[j])
	if err != nil || checksum(content) != t.checksum {
		return false
	}
	s.spared[j] = content
	store.Reporter.Warnf("%s is damaged or missing, so its spare copy is used. `oneking theory grow --out %s` restores it", filepath.Join(s.name, t.file), s.name)
	return true
}

// mendFirstShard restores the first shard from its spare copies, or those from it.
func (s *stored) mendFirstShard() error {
	for j, content := range s.spared {
		if content != nil {
			if err := s.restore(s.manifest.Shards[0].tables(0)[j].file, content); err != nil {
				return err
			}
		}
	}
	return s.manifest.spareFirstShard(s.name)
}

// spareFirstShard brings the spare copies up to date with those of the tables that are sound.
func (m manifest) spareFirstShard(dir string) error {
	if len(m.Shards) == 0 {
		return nil
	}
	for j, t := range m.Shards[0].tables(0) {
		path := filepath.Join(dir, spareTables[j])
		spare, _ := os.ReadFile(path) // what cannot be read has the wrong checksum
		if content, _ := os.ReadFile(filepath.Join(dir, t.file)); checksum(spare) != t.checksum && checksum(content) == t.checksum {
			if err := store.WriteFile(path, content); err != nil {
				return err
			}
		}
	}
	return nil
}
