package dataset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
)

// A Dataset reads the games that a folder held when it was opened, whatever a
// writer has added since. It is safe for concurrent use, and needs no closing.
type Dataset struct {
	dir       string
	header    header
	shards    []Shard
	open      bool // a writer is at work, or was killed
	usedSpare bool

	mu     sync.Mutex
	latest *state // the manifest as current last read it
	stamp  string // the sizes and times of the files that latest was read from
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
	d := &Dataset{dir: dir, header: s.header, shards: s.sorted(), open: s.hasJournal, usedSpare: s.usedSpare}
	if len(s.badLines) > 0 {
		return nil, d.damageError(&s.badLines[0])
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
	} else if path := filepath.Join(dir, manifestName); isMissing(path) && isMissing(store.SparePath(path)) {
		cause = "it has no " + manifestName + suggestDataset(dir)
	} else {
		return nil
	}
	return input.Errorf("%s is not a dataset: %w", dir, noDataset(cause))
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// suggestDataset suggests a nearby dataset, in case dir is a table's folder or a run's.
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

// Spec returns the settings that the games were made with. The caller must not change
// its slice or map.
func (d *Dataset) Spec() Spec { return d.header.Spec }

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
		return nil, d.damageError(damage)
	}
	return games, nil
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

func (d *Dataset) damageError(damage *Damage) error {
	return input.Errorf("%w; to mend it, run the command that made %s again", damage, d.dir)
}
