package dataset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
)

// A Writer adds games to a dataset. It is safe for concurrent use.
type Writer struct {
	dir    string
	id     string // the spec's
	folder *store.Folder

	closing    sync.RWMutex   // read-held by every put, so that Close waits for them
	shardLocks [64]sync.Mutex // by shard number: one put to a shard at a time

	mu      sync.Mutex // guards the fields below, except state's header, which never changes
	state   *state
	damaged map[int]bool
	journal *os.File
	stopped error // if not nil, every further put returns it
}

var errClosed = errors.New("the dataset's writer is closed")

// RecordedSpec returns the spec of the dataset in dir, so that a run that names
// no seed can adopt it. Found is false, with no error, if dir has no manifest.
func RecordedSpec(dir string) (spec Spec, found bool, err error) {
	if requireManifest(dir) != nil {
		return Spec{}, false, nil
	}
	s, err := loadState(dir)
	if err != nil {
		return Spec{}, false, err
	}
	return s.Spec, true, nil
}

// RecordedGames returns how many games the dataset in dir has up to its last, counting any
// that are missing before that. It is 0 if dir has no manifest that can be read.
func RecordedGames(dir string) (games int) {
	if dir == "" {
		return 0
	}
	if s, err := loadState(dir); err == nil {
		for _, shard := range s.shards {
			games = max(games, shard.First+shard.Count)
		}
	}
	return games
}

// Create begins a dataset in a new or empty folder, or resumes the one that is
// there. It refuses, untouched, a folder with other files, a dataset with games whose
// spec has Differences, and one that has a writer. The caller must Close the result.
func Create(dir string, spec Spec) (*Writer, error) {
	spec = spec.withShardGames()
	if err := spec.check(); err != nil {
		return nil, err
	}
	// Check before locking, so that no lock file is left in somebody else's folder. A
	// folder with a journal is surely a dataset.
	if _, err := os.Stat(filepath.Join(dir, journalName)); err != nil {
		if _, _, err := initialState(dir, spec); err != nil {
			return nil, err
		}
	}
	folder, err := store.Lock(dir)
	if err != nil {
		return nil, err
	}
	w := &Writer{dir: dir, id: spec.ID(), folder: folder, damaged: map[int]bool{}}
	if err := w.begin(spec); err != nil {
		return nil, errors.Join(err, folder.Unlock())
	}
	return w, nil
}

// initialState returns the state that a writer with spec starts from, or why it may not use dir.
func initialState(dir string, spec Spec) (s *state, isNew bool, err error) {
	if err := requireManifest(dir); err != nil || dir == "" {
		fresh := &state{header: header{formatName, formatVersion, programVersion(), spec}, shards: map[int]Shard{}}
		return fresh, true, store.RequireEmpty(dir, "dataset")
	}
	if s, err = loadState(dir); err != nil {
		return nil, false, err
	}
	differences := s.Spec.Differences(spec)
	if s.Spec.Kind != spec.Kind {
		return nil, false, input.Errorf("%s holds the games of %s, not of %s; choose another folder", dir, s.Spec.Kind, spec.Kind)
	}
	// Tables that the manifest does not list are games too: their journal may be lost.
	if len(differences) > 0 && len(s.shards) == 0 && store.RequireEmpty(tableKinds[0].folder(dir), "dataset") == nil {
		s.Program, s.Spec = programVersion(), spec
		return s, true, nil
	}
	if len(differences) > 0 && spec.Kind == KindImport {
		return nil, false, input.Errorf("%s holds other imported games; choose another folder, or join the lists into one", dir)
	}
	return s, false, store.RefuseDifferences(dir, differences)
}

func (w *Writer) begin(spec Spec) error {
	s, isNew, err := initialState(w.dir, spec)
	if err != nil {
		return err
	}
	if w.state = s; s.usedSpare {
		if err := store.RestoreFromSpare(filepath.Join(w.dir, manifestName)); err != nil {
			return err
		}
	}
	if isNew || s.hasJournal {
		if err := s.save(w.dir); err != nil {
			return err
		}
	}
	for _, t := range tableKinds {
		if err := os.Mkdir(t.folder(w.dir), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return store.Explain(t.folder(w.dir), err)
		}
		if err := w.recoverStaged(t); err != nil {
			return err
		}
	}
	return nil
}

// recoverStaged cleans up after a killed writer. It renames the staged files that were
// committed, and removes the others.
func (w *Writer) recoverStaged(t tableKind) error {
	store.Sweep(t.folder(w.dir))
	entries, err := os.ReadDir(t.folder(w.dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		var number int
		if _, err := fmt.Sscanf(entry.Name(), stagedName, &number); err != nil {
			continue
		}
		staged := t.stagedPath(w.dir, number)
		if s, listed := w.state.shards[number]; !listed || (&Encoded{Shard: s}).loadFile(t, staged) != nil {
			_ = os.Remove(staged) // if it stays, the next put replaces it
		} else if err := store.Rename(staged, t.path(w.dir, number)); err != nil {
			return err
		}
	}
	return nil
}

// Spec returns the dataset's spec as recorded, with its ShardGames.
func (w *Writer) Spec() Spec { return w.state.Spec }

// Dataset returns a reader of the games that have been put so far, by this writer or earlier ones.
func (w *Writer) Dataset() *Dataset {
	w.mu.Lock()
	defer w.mu.Unlock()
	return &Dataset{dir: w.dir, header: w.state.header, shards: w.state.sorted()}
}

// Close waits for puts under way, completes the manifest, and frees the folder.
// Even if it fails, what was put is kept. A second call does nothing.
func (w *Writer) Close() error {
	w.closing.Lock()
	defer w.closing.Unlock()
	w.mu.Lock()
	defer w.mu.Unlock()
	failed, journal := w.stopped != nil, w.journal
	w.stopped, w.journal = errClosed, nil
	var err error
	if journal != nil {
		// After a failed commit only the journal knows whether that shard counts.
		if err = journal.Close(); err == nil && !failed {
			err = w.state.save(w.dir)
		}
	}
	return errors.Join(err, w.folder.Unlock())
}
