package theory

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
)

const (
	// maxFileBytes is far more than any file of a theory holds.
	maxFileBytes = 64 << 20
	shardsAtOnce = 8
)

// Theory is a theory to read. It is safe for concurrent use.
type Theory struct {
	name     string
	manifest manifest
	graph    *graph
	// ranges works out the ranges when first called. The graph must not grow after that.
	ranges func() *ranges
}

// stored is what a theory's files hold.
type stored struct {
	name string
	read func(file string) ([]byte, error)
	// manifest lists every shard, and fromSpare says that it was read from its spare copy.
	manifest  manifest
	fromSpare bool
	// spared holds those of the first shard's tables that were read from their spare copies.
	spared shardFiles
	// damage lists the tables that are missing or changed, in order.
	damage []damagedTable
	// sound is the theory without the searches that are damaged or cut off by damage. Its manifest
	// lists the shards before any damage. Tail holds its searches that follow its last full shard.
	sound *Theory
	tail  []searchRecord
}

type damagedTable struct {
	table
	shard int
	cause error
}

// open reads the theory in a folder, which may be growing. If a shard is damaged, it returns
// the sound part, with a warning.
func open(dir string) (t *Theory, warning string, err error) {
	s, err := openFolder(dir)
	if err != nil {
		return nil, "", err
	}
	if s.damage != nil {
		warning = fmt.Sprintf("%v. Of its %d positions, %d can be read until `oneking theory grow --out %s` searches the damaged part again",
			s.damageError(), s.manifest.Positions, s.sound.Positions(), dir)
	}
	if s.sound.Positions() == 0 {
		return nil, "", input.Errorf("%s", cmp.Or(warning, "the theory "+dir+" has no position yet: grow it"))
	}
	return s.sound, warning, nil
}

// RecordedSpec returns the spec of the theory in a folder, even one that is damaged or has
// no position yet. Found is false if the folder holds no theory.
func RecordedSpec(dir string) (spec Spec, found bool, err error) {
	if !hasManifest(dir) {
		return spec, false, nil
	}
	m, _, err := readManifest(dir)
	return m.Spec, err == nil, err
}

func hasManifest(dir string) bool {
	path := filepath.Join(dir, manifestName)
	_, err := os.Stat(path)
	_, spareErr := os.Stat(store.SparePath(path))
	return err == nil || spareErr == nil
}

func readManifest(dir string) (m manifest, fromSpare bool, err error) {
	fromSpare, err = store.ReadWithSpare(filepath.Join(dir, manifestName), func(text []byte) (err error) {
		m, err = decodeManifest(text)
		return err
	})
	if errors.Is(err, errNewer) {
		err = input.Errorf("the theory %s: %w", dir, err)
	} else if err != nil {
		err = beyondRepair(dir, manifestName, err)
	}
	return m, fromSpare, err
}

func beyondRepair(name, file string, cause error) error {
	return input.Errorf("the theory %s is damaged: %s: %w. Restore that file, or grow the theory again in a new folder", name, file, cause)
}

func (s *stored) damageError() error {
	return fmt.Errorf("the theory %s is damaged: %s: %w", s.name, s.damage[0].file, s.damage[0].cause)
}

func openFolder(dir string) (s *stored, err error) {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, input.Errorf("there is no theory at %s: the folder does not exist", dir)
	}
	if !hasManifest(dir) {
		return nil, input.Errorf("%s is not a theory: it has no %s. `oneking theory grow` makes one", dir, manifestName)
	}
	// A writer removes the last shard once a longer one has taken its place, so a missing one is looked for again.
	for range 3 {
		s = &stored{name: dir, read: func(file string) ([]byte, error) { return input.ReadFile(filepath.Join(dir, file), maxFileBytes) }}
		if s.manifest, s.fromSpare, err = readManifest(dir); err == nil {
			err = s.load()
		}
		if err != nil || s.damage == nil || !errors.Is(s.damage[len(s.damage)-1].cause, fs.ErrNotExist) {
			break
		}
	}
	return s, err
}

// newStored returns a theory with no position, which is not written yet.
func newStored(dir string, spec Spec) (*stored, error) {
	s := &stored{name: dir, manifest: manifest{Format: formatName, Version: formatVersion, Spec: spec}}
	return s, s.load()
}

// readShard returns a shard's tables, and lists those that are missing or changed.
func (s *stored) readShard(i int) (files shardFiles, damage []damagedTable, err error) {
	for j, table := range s.manifest.Shards[i].tables(i) {
		files[j], err = s.read(table.file)
		sound := err == nil && checksum(files[j]) == table.checksum
		switch {
		case sound:
		case i == 0 && s.useSpare(j, table):
			files[j] = s.spared[j]
		case errors.Is(err, fs.ErrNotExist):
			damage = append(damage, damagedTable{table, i, fs.ErrNotExist})
		case err != nil:
			return files, nil, err
		default:
			damage = append(damage, damagedTable{table, i, errors.New("it does not match its checksum")})
		}
	}
	return files, damage, nil
}

// load reads the shards that the manifest lists.
func (s *stored) load() error {
	m := s.manifest
	start, err := rules.ParseGame(m.Spec.Start, m.Spec.Rules)
	if err != nil {
		return beyondRepair(s.name, manifestName, err)
	}
	// The last shard comes first, since a writer will soon replace it.
	files := make([]shardFiles, len(m.Shards))
	for i := len(files) - 1; i >= 0; i-- {
		var damage []damagedTable
		if files[i], damage, err = s.readShard(i); err != nil {
			return err
		} else if damage != nil {
			s.damage, files, m.Shards = append(damage, s.damage...), files[:i], m.Shards[:i]
		}
	}
	room := max(0, min(m.Positions, len(files)*shardSearches))
	g := &graph{start: start, nodes: make([]node, 0, room), index: make(map[uint64]nodeID, room), refutations: map[nodeID][]rules.Move{}}
	// Shards are decoded side by side, but few at a time, since their records are large.
	for first := 0; first < len(files); first += shardsAtOnce {
		batch := files[first:min(first+shardsAtOnce, len(files))]
		records, errs := make([][]searchRecord, len(batch)), make([]error, len(batch))
		var decoding sync.WaitGroup
		for i := range batch {
			decoding.Go(func() { records[i], errs[i] = decodeShard(batch[i], m.engines(first+i)) })
		}
		decoding.Wait()
		clear(batch)
		for i := range batch {
			if s.tail, err = records[i], errs[i]; err == nil {
				err = g.addRecords(s.tail)
			}
			if err != nil {
				return beyondRepair(s.name, m.Shards[first+i].tables(first + i)[0].file, err)
			}
		}
	}
	if len(s.tail) == shardSearches {
		s.tail = nil
	}
	if s.damage != nil {
		m.History = slices.DeleteFunc(slices.Clone(m.History), func(h Milestone) bool { return h.Positions > len(g.nodes) })
		s.tail = s.salvage(g)
		m.Positions = len(g.nodes)
	} else if len(g.nodes) != m.Positions {
		return beyondRepair(s.name, manifestName, errors.New("its shards have another number of positions"))
	}
	if err := g.connect(); err != nil {
		return beyondRepair(s.name, movesDir, err)
	}
	s.sound = &Theory{s.name, m, g, sync.OnceValue(func() *ranges { return newRanges(g) })}
	return nil
}

// addRecords adds a shard's nodes and moves, without joining them.
func (g *graph) addRecords(records []searchRecord) error {
	listed := 0
	for _, r := range records {
		listed += len(r.moves)
	}
	room := make([]edge, listed)
	for _, r := range records {
		next := nodeID(len(g.nodes))
		if r.position < root || r.position > next || r.rest != noRest && !validScore(int(r.rest)) ||
			slices.ContainsFunc(r.moves, func(m listedMove) bool { return !validScore(int(m.score)) }) {
			return fmt.Errorf("a search of position %d is out of place or out of range", r.position)
		}
		if r.position == next {
			n := node{edges: room[:0:len(r.moves)], parent: r.parent, via: r.via, shallow: r.shallow, depth: r.depth}
			room = room[len(r.moves):]
			if next != root {
				if r.parent < root || r.parent >= next || g.nodes[r.parent].ply >= maxPly || g.nodes[r.parent].find(r.via) == nil {
					return fmt.Errorf("no listed move leads to position %d", next)
				}
				n.ply = g.nodes[r.parent].ply + 1
			}
			g.nodes = append(g.nodes, n)
		}
		g.nodes[r.position].rest = r.rest
		for _, m := range r.moves {
			g.list(r.position, m)
		}
	}
	return nil
}
