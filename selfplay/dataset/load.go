package dataset

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// shardBuffers reuses the buffers that files are read into.
var shardBuffers = sync.Pool{New: func() any { return new(Encoded) }}

func (d *Dataset) read(s Shard, replay bool) (games []Game, damage *Damage) {
	damage = d.load(s, func(e *Encoded) (damage *Damage) {
		games, damage = e.decode(d.dir, d.header.Spec, replay)
		return damage
	})
	if damage != nil {
		return nil, damage
	}
	return games[:s.Count], nil
}

// load reads a shard's files, checks their hashes and calls use, which must not keep
// the bytes. If a writer has extended the shard since Open, use gets the longer shard,
// which starts with the same games.
func (d *Dataset) load(s Shard, use func(*Encoded) *Damage) *Damage {
	e := shardBuffers.Get().(*Encoded)
	defer shardBuffers.Put(e)
	for {
		damage := e.load(d.dir, s)
		if damage == nil {
			return use(e)
		}
		newer, listed := d.current(s.Number)
		if !listed || newer.Count <= s.Count {
			return damage
		}
		s = newer
	}
}

// current returns a shard's entry in the manifest as it is on disk now. The manifest
// is cached until its files change, since this may be called for every shard.
func (d *Dataset) current(number int) (s Shard, listed bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	stamp := []byte("read") // not empty, even if only the spare manifest is there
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

// load reads both files, and checks their hashes.
func (e *Encoded) load(dir string, s Shard) *Damage {
	e.Shard = s
	for _, t := range tableKinds {
		// A committed file may still have its staged name, and be renamed at any moment.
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

func (e *Encoded) loadFile(t tableKind, path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return errors.New("it is not a regular file")
	}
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
