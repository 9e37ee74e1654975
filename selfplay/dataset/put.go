package dataset

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/onekingshogi/oneking/internal/store"
)

// Put stores consecutive games of one shard, and returns once they are synced to disk.
// They may be a whole range from Plan or its first part, but must leave no gap within
// their shard. Games that are already stored are skipped, so a repeated Put does no
// harm. Put keeps no reference to games.
func (w *Writer) Put(games []Game) error {
	e, err := Encode(w.state.Spec, games)
	if err != nil {
		return fmt.Errorf("cannot store games in %s: %w", w.dir, err)
	}
	return w.PutEncoded(e, games)
}

// PutEncoded is Put for games that were encoded elsewhere, and that e.Verify has returned.
func (w *Writer) PutEncoded(e *Encoded, games []Game) error {
	w.closing.RLock()
	defer w.closing.RUnlock()
	number := e.Shard.Number
	lock := &w.shardLocks[number%len(w.shardLocks)]
	lock.Lock()
	defer lock.Unlock()

	w.mu.Lock()
	stored, stopped := w.state.shards[number], w.stopped
	damaged := w.damaged[number]
	if stored.Count == 0 || damaged {
		stored = Shard{Range: Range{First: number * w.state.Spec.ShardGames}}
	}
	w.mu.Unlock()

	switch {
	case stopped != nil:
		return stopped
	case e.Shard.End() <= stored.End():
		return nil
	case e.Shard.First > stored.End():
		return fmt.Errorf("cannot store %s in %s before game %d", e.Shard.Range, w.dir, stored.End())
	case damaged:
		if err := w.keepDamaged(number); err != nil {
			return err
		}
		return w.commit(e)
	case stored.Count == 0:
		return w.commit(e)
	}
	earlier, damage := (&Dataset{dir: w.dir, header: w.state.header}).read(stored, false)
	if damage != nil {
		return fmt.Errorf("%s; run the command again to mend it", damage.String())
	}
	longer, err := Encode(w.state.Spec, append(earlier, games[stored.End()-e.Shard.First:]...))
	if err != nil {
		return err
	}
	return w.commit(longer)
}

// damagedFolder holds the files that were not as the manifest lists them, and were played again.
const damagedFolder = "damaged"

// keepDamaged moves a shard's changed files out of the tables, since someone may have edited them.
func (w *Writer) keepDamaged(number int) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, t := range tableKinds {
		path := t.path(w.dir, number)
		if isMissing(path) || (&Encoded{Shard: w.state.shards[number]}).loadFile(t, path) == nil {
			continue
		}
		if _, err := store.MoveInto(filepath.Join(w.dir, damagedFolder, filepath.Base(t.folder(w.dir))), path); err != nil {
			return err
		}
	}
	return nil
}

// commit writes both files under staging names, adds the shard to the journal, and
// only then renames the files. So whatever the manifest lists is always in the folder,
// and *.arrow never matches an uncommitted file.
func (w *Writer) commit(e *Encoded) error {
	number := e.Shard.Number
	for _, t := range tableKinds {
		if err := store.WriteFile(t.stagedPath(w.dir, number), e.data[t]); err != nil {
			_ = os.Remove(gamesTable.stagedPath(w.dir, number)) // the next writer would, too
			return err
		}
	}
	if err := w.record(e.Shard); err != nil {
		return err
	}
	for _, t := range tableKinds {
		if err := store.Rename(t.stagedPath(w.dir, number), t.path(w.dir, number)); err != nil {
			w.mu.Lock()
			w.stopped = err // another put would overwrite the staged file
			w.mu.Unlock()
			return err
		}
	}
	return nil
}

// record adds a line to the journal. A failure may leave a partial line, so it stops the writer.
func (w *Writer) record(s Shard) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped == nil {
		path := filepath.Join(w.dir, journalName)
		w.stopped = store.Explain(path, w.appendLine(path, s))
	}
	if w.stopped == nil {
		w.state.shards[s.Number] = s
		delete(w.damaged, s.Number)
	}
	return w.stopped
}

func (w *Writer) appendLine(path string, s Shard) error {
	entry, err := json.Marshal(s)
	if err != nil {
		return err
	}
	if w.journal == nil {
		if err := store.WriteFile(path, nil); err != nil { // syncs the new name
			return err
		}
		if w.journal, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return err
		}
	}
	if _, err := w.journal.Write(journalLine(w.id, entry)); err != nil {
		return err
	}
	return w.journal.Sync()
}
