package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
)

// The journal lists the shards that are newer than the manifest, one a line: a
// checksum, a space, and the entry. A shard is committed when its line is added.
const journalName = "manifest.journal"

// journalLine includes the spec's ID in the checksum, so that another dataset's journal is rejected.
func journalLine(id string, entry []byte) []byte {
	return fmt.Appendf(nil, "%s %s\n", digest(append([]byte(id), entry...)), entry)
}

func (h *header) parseJournalLine(id string, line []byte) (s Shard, ok bool) {
	line = bytes.TrimRight(line, "\r\n")
	_, entry, _ := bytes.Cut(line, []byte{' '})
	ok = bytes.Equal(line, bytes.TrimSuffix(journalLine(id, entry), []byte{'\n'})) &&
		json.Unmarshal(entry, &s) == nil && h.checkShard(s) == nil
	return s, ok
}

// A state is a manifest with its journal applied.
type state struct {
	header
	shards     map[int]Shard
	hasJournal bool
	usedSpare  bool     // the manifest itself is damaged or missing
	badLines   []Damage // unreadable lines of the journal
}

func loadState(dir string) (*state, error) {
	// Read the journal first. A writer removes it only after saving its lines in the
	// manifest, so none can be missed.
	journalPath, path := filepath.Join(dir, journalName), filepath.Join(dir, manifestName)
	journal, journalErr := input.ReadRegular(journalPath, maxManifestBytes)
	var m *manifest
	usedSpare, err := store.ReadWithSpare(path, func(data []byte) (err error) {
		m, err = parseManifest(path, data)
		return err
	})
	if errors.As(err, new(*Damage)) {
		return nil, fmt.Errorf("%w; restore it from a copy, or play into a new folder", err)
	} else if err != nil {
		return nil, err
	}
	if journalErr != nil && !errors.Is(journalErr, fs.ErrNotExist) {
		return nil, journalErr
	}
	s := &state{header: m.header, shards: make(map[int]Shard, len(m.Shards)), hasJournal: journalErr == nil, usedSpare: usedSpare}
	for _, shard := range m.Shards {
		s.shards[shard.Number] = shard
	}
	s.apply(journalPath, journal)
	return s, nil
}

func (s *state) apply(path string, journal []byte) {
	id, number := s.Spec.ID(), 0
	for line := range bytes.Lines(journal) {
		number++
		if shard, ok := s.parseJournalLine(id, line); ok {
			s.shards[shard.Number] = shard
			continue
		}
		// A last line with no newline is an unfinished write, and not damage. The exception is
		// a complete line whose newline became another byte.
		last := len(line) - 1
		if _, whole := s.parseJournalLine(id, line[:last]); whole || line[last] == '\n' {
			s.badLines = append(s.badLines, Damage{Path: path, Cause: fmt.Sprintf("line %d does not match its check", number)})
		}
	}
}

func (s *state) sorted() []Shard {
	return slices.SortedFunc(maps.Values(s.shards), func(a, b Shard) int { return a.Number - b.Number })
}

// save writes the whole manifest and its spare copy, and removes the journal.
func (s *state) save(dir string) error {
	data, err := (&manifest{s.header, s.sorted()}).encode()
	if err != nil {
		return err
	}
	if err := store.WriteWithSpare(filepath.Join(dir, manifestName), data); err != nil {
		return err
	}
	path := filepath.Join(dir, journalName)
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		// Windows cannot remove a file that a reader has open, but can empty it.
		return store.Explain(path, os.Truncate(path, 0))
	}
	return nil
}
