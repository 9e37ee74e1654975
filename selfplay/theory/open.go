package theory

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/onekingshogi/oneking/internal/input"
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
}

// Is reports whether dir is a theory's folder.
func Is(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifestName))
	return err == nil
}

// Open reads the theory in a folder, which may be growing. Errors are bad input,
// and name any damaged file.
func Open(dir string) (*Theory, error) {
	t, _, err := openFolder(dir)
	if err == nil && t.manifest.Positions == 0 {
		return nil, input.Errorf("the theory %s has no position yet: grow it", dir)
	}
	return t, err
}

// openFolder also returns the last shard's records.
func openFolder(dir string) (t *Theory, last []searchRecord, err error) {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil, input.Errorf("there is no theory at %s: the folder does not exist", dir)
	}
	if !Is(dir) {
		return nil, nil, input.Errorf("%s is not a theory: it has no %s. `oneking theory grow` makes one", dir, manifestName)
	}
	// A writer removes the last shard once a longer one has taken its place.
	for range 3 {
		t, last, err = load(dir, func(name string) ([]byte, error) { return input.ReadFile(filepath.Join(dir, name), maxFileBytes) })
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return t, last, err
}

func newTheory(name string, m manifest) (*Theory, error) {
	start, err := rules.ParseGame(m.Spec.Start, m.Spec.Rules)
	room := max(0, min(m.Positions, len(m.Shards)*shardSearches))
	return &Theory{name, m, &graph{
		start: start, nodes: make([]node, 0, room), index: make(map[uint64]nodeID, room), refutations: map[nodeID][]rules.Move{},
	}}, err
}

func load(name string, read func(file string) ([]byte, error)) (t *Theory, last []searchRecord, err error) {
	damaged := func(file string, cause error) error {
		if errors.Is(cause, errNewer) {
			return input.Errorf("the theory %s: %w", name, cause)
		}
		return input.Errorf("the theory %s is damaged: %s: %w. Restore that file, or grow the theory again in a new folder", name, file, cause)
	}
	text, err := read(manifestName)
	if err != nil {
		return nil, nil, damaged(manifestName, err)
	}
	m, err := decodeManifest(text)
	if err == nil {
		t, err = newTheory(name, m)
	}
	if err != nil {
		return nil, nil, damaged(manifestName, err)
	}
	// The last shard comes first, since a writer will soon replace it.
	files := make([][2][]byte, len(m.Shards))
	for i, s := range slices.Backward(m.Shards) {
		for j, table := range [][2]string{{searchesDir, s.SearchesHash}, {movesDir, s.MovesHash}} {
			file := path.Join(table[0], s.fileName(i))
			if files[i][j], err = read(file); err == nil && checksum(files[i][j]) != table[1] {
				err = errors.New("it does not match its checksum")
			}
			if err != nil {
				return nil, nil, damaged(file, err)
			}
		}
	}
	// Shards are decoded side by side, but few at a time, since their records are large.
	for first := 0; first < len(files); first += shardsAtOnce {
		batch := files[first:min(first+shardsAtOnce, len(files))]
		records, errs := make([][]searchRecord, len(batch)), make([]error, len(batch))
		var decoding sync.WaitGroup
		for i := range batch {
			decoding.Go(func() { records[i], errs[i] = decodeShard(batch[i][0], batch[i][1]) })
		}
		decoding.Wait()
		clear(batch)
		for i := range batch {
			if last, err = records[i], errs[i]; err == nil {
				err = t.graph.addRecords(last)
			}
			if err != nil {
				return nil, nil, damaged(path.Join(searchesDir, m.Shards[first+i].fileName(first+i)), err)
			}
		}
	}
	if len(t.graph.nodes) != m.Positions {
		return nil, nil, damaged(manifestName, errors.New("its shards have another number of positions"))
	}
	if err := t.graph.connect(); err != nil {
		return nil, nil, damaged(movesDir, err)
	}
	return t, last, nil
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
