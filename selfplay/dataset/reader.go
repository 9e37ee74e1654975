package dataset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/onekingshogi/oneking/rules/input"
)

// A Dataset reads the games that a folder held when it was opened, whatever a
// writer has added since. It is safe for concurrent use, and needs no closing.
type Dataset struct {
	dir    string
	header header
	shards []Shard

	mu     sync.Mutex
	latest *state // the last look at a folder whose writer may have moved on
	stamp  string // of the files that latest came from
}

// Open reads a dataset's manifest. A dataset whose writer has only begun has no
// games, and one that is unfinished may have gaps between its shards. If there
// is no manifest, the error wraps fs.ErrNotExist.
func Open(dir string) (*Dataset, error) {
	if err := requireManifest(dir); err != nil {
		return nil, err
	}
	s, err := loadState(dir)
	if err != nil {
		return nil, err
	}
	d := &Dataset{dir: dir, header: s.header, shards: s.sorted()}
	if len(s.lost) > 0 {
		return nil, d.advise(&s.lost[0])
	}
	return d, nil
}

type noDataset string

func (e noDataset) Error() string { return string(e) }
func (noDataset) Unwrap() error   { return fs.ErrNotExist }

func requireManifest(dir string) error {
	var cause string
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		cause = "there is no such folder"
	} else if err == nil && !info.IsDir() {
		cause = "it is a file; name the folder that holds " + manifestName
	} else if _, err := os.Stat(filepath.Join(dir, manifestName)); errors.Is(err, fs.ErrNotExist) {
		cause = "it has no " + manifestName + suggestDataset(dir)
	} else {
		return nil
	}
	return input.Errorf("%s is not a dataset: %w", dir, noDataset(cause))
}

// suggestDataset looks where people point by mistake: at a table's folder, or at a run's.
func suggestDataset(dir string) string {
	for _, near := range []string{"..", "balance", "data", filepath.Join("gen-001", "data")} {
		if _, err := os.Stat(gamesTable.path(filepath.Join(dir, near), 0)); err == nil {
			return fmt.Sprintf("; did you mean %s?", filepath.Join(dir, near))
		}
	}
	return "; name a folder that selfplay, match or data import made"
}

// Dir returns the folder, as it was given to Open.
func (d *Dataset) Dir() string { return d.dir }

// Spec returns what decided the games. The caller must not change its slice or map.
func (d *Dataset) Spec() Spec { return d.header.Spec }

// Program names the build that began the dataset.
func (d *Dataset) Program() string { return d.header.Program }

// Shards returns the shards, in the order of their games.
func (d *Dataset) Shards() []Shard { return slices.Clone(d.shards) }

// Games returns the number of games.
func (d *Dataset) Games() int { return d.sum(func(s Shard) int { return s.Count }) }

// Positions returns the number of moves played in all the games.
func (d *Dataset) Positions() int { return d.sum(func(s Shard) int { return s.Positions }) }

func (d *Dataset) sum(of func(Shard) int) (total int) {
	for _, s := range d.shards {
		total += of(s)
	}
	return total
}

// Read checks the hashes of one of d.Shards and returns its games, which are
// the caller's to keep. It does not replay them.
func (d *Dataset) Read(s Shard) ([]Game, error) {
	games, damage := d.read(s, false)
	if damage != nil {
		return nil, d.advise(damage)
	}
	return games, nil
}

// Game returns one game, at the cost of reading its shard.
func (d *Dataset) Game(index int) (Game, error) {
	at, _ := slices.BinarySearchFunc(d.shards, index, func(s Shard, index int) int { return s.End() - 1 - index })
	if at == len(d.shards) || index < d.shards[at].First {
		return Game{}, input.Errorf("%s has no game %d", d.dir, index)
	}
	games, err := d.Read(d.shards[at])
	if err != nil {
		return Game{}, err
	}
	return games[index-d.shards[at].First], nil
}

// Each calls visit for every game in order, and stops at the first error.
// To use several cores, call Read on several Shards at once instead.
func (d *Dataset) Each(ctx context.Context, visit func(*Game) error) error {
	for _, s := range d.shards {
		if err := ctx.Err(); err != nil {
			return err
		}
		games, err := d.Read(s)
		if err != nil {
			return err
		}
		for i := range games {
			if err := visit(&games[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *Dataset) advise(damage *Damage) error {
	return input.Errorf("%w; to mend it, run the command that made %s again", damage, d.dir)
}

// read follows a short shard that a writer has made longer since Open: its first games are the same.
func (d *Dataset) read(s Shard, replay bool) ([]Game, *Damage) {
	for now := s; ; {
		games, damage := readShard(d.dir, d.header.Spec, now, replay)
		if damage == nil {
			return games[:s.Count], nil
		}
		newer, listed := d.current(s.Number)
		if !listed || newer.Count <= now.Count {
			return nil, damage
		}
		now = newer
	}
}

// current returns what the manifest says of a shard now. It reads the manifest
// again only if that has changed, since every shard may be damaged.
func (d *Dataset) current(number int) (s Shard, listed bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	var stamp []byte
	for _, name := range []string{journalName, manifestName} {
		if info, err := os.Stat(filepath.Join(d.dir, name)); err == nil {
			stamp = fmt.Append(stamp, name, info.Size(), info.ModTime())
		}
	}
	if string(stamp) != d.stamp {
		d.latest, d.stamp = nil, string(stamp)
		if latest, err := loadState(d.dir); err == nil && latest.Spec.ID() == d.header.Spec.ID() {
			d.latest = latest
		}
	}
	if d.latest != nil {
		s, listed = d.latest.shards[number]
	}
	return s, listed
}

// spareShards keeps the buffers that files were read into.
var spareShards = sync.Pool{New: func() any { return new(Encoded) }}

func readShard(dir string, spec Spec, s Shard, replay bool) ([]Game, *Damage) {
	e := spareShards.Get().(*Encoded)
	defer spareShards.Put(e)
	if damage := e.load(dir, s); damage != nil {
		return nil, damage
	}
	return e.decode(dir, spec, replay)
}

// load reads both files, and checks their hashes.
func (e *Encoded) load(dir string, s Shard) *Damage {
	e.Shard = s
	for _, t := range tables {
		// A committed file may still have its staged name, and lose it at any moment.
		path := t.path(dir, s.Number)
		if e.loadFile(t, path) == nil || e.loadFile(t, t.stagedPath(dir, s.Number)) == nil {
			continue
		}
		if err := e.loadFile(t, path); err != nil {
			return s.damage(dir, t, err)
		}
	}
	return nil
}

func (e *Encoded) loadFile(t table, path string) error {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("it is missing")
	} else if err != nil {
		return fmt.Errorf("it cannot be read: %w", errors.Unwrap(err))
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	want := e.Shard.file(t)
	if err := want.checkSize(info.Size()); err != nil {
		return err
	}
	e.data[t] = slices.Grow(e.data[t][:0], int(want.Bytes))[:want.Bytes]
	if _, err := io.ReadFull(f, e.data[t]); err != nil {
		return err
	}
	return want.check(e.data[t])
}
