package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/onekingshogi/oneking/internal/input"
)

// Format describes the state from which a folder's work resumes: a JSON file with a
// version, a checksum and a spare copy.
type Format struct {
	Name    string // such as "oneking-spsa"
	Version int
	// File is the state's name in its folder. Empty means state.json.
	File string
	// Older, if not nil, reads the file as a release wrote it before it had this form.
	// It must refuse any other text.
	Older func(text []byte, state any) error
}

type envelope struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	State   json.RawMessage `json:"state"`
	// Check is the SHA-256 of State without its white space, so new line ends change nothing.
	Check string `json:"check"`
}

func checksum(state json.RawMessage) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, state) // a missing state gives a sum that no file has
	return fmt.Sprintf("%x", sha256.Sum256(compact.Bytes()))
}

// Path returns the state's file in dir.
func (f Format) Path(dir string) string { return filepath.Join(dir, cmp.Or(f.File, "state.json")) }

// Save replaces the state in dir. The caller must hold the lock that covers dir.
func (f Format) Save(dir string, state any) error {
	text, err := json.Marshal(state)
	if err == nil {
		text, err = json.MarshalIndent(envelope{f.Name, f.Version, text, checksum(text)}, "", " ")
	}
	if err != nil {
		return err
	}
	return WriteWithSpare(f.Path(dir), append(text, '\n'))
}

// Read reads the state in dir, or its spare copy, and reports whether there is one.
// It needs no lock.
func (f Format) Read(dir string, state any) (found bool, err error) {
	found, _, err = f.read(dir, state)
	return found, err
}

// Load is Read for the holder of the lock, who will Save. It also mends the file from its spare copy.
func (f Format) Load(dir string, state any) (found bool, err error) {
	found, usedSpare, err := f.read(dir, state)
	if usedSpare {
		err = RestoreFromSpare(f.Path(dir))
	}
	return found, err
}

// Resume loads the folder's state, and reports whether there is one. It refuses a folder
// that holds results but no state, since starting afresh would replace them. So Save the
// state before writing anything else.
func (f *Folder) Resume(format Format, state any) (found bool, err error) {
	if found, err = format.Load(f.dir, state); found || err != nil {
		return found, err
	}
	name, err := firstForeign(f.dir, markerName, ledgerName)
	if name != "" {
		err = input.Errorf("%s is missing, so the work that wrote %s cannot be resumed: restore it, or choose another folder", format.Path(f.dir), f.Path(name))
	}
	return false, err
}

func (f Format) read(dir string, state any) (found, usedSpare bool, err error) {
	usedSpare, err = ReadWithSpare(f.Path(dir), func(data []byte) error { return f.decode(f.Path(dir), input.Text(data), state) })
	if errors.Is(err, fs.ErrNotExist) {
		return false, false, nil
	}
	return err == nil, usedSpare, err
}

func (f Format) decode(path string, text []byte, state any) error {
	var stored envelope
	switch err := json.Unmarshal(text, &stored); {
	case err != nil:
		return damaged(path, err)
	case stored.Format == f.Name && stored.Version > f.Version:
		return input.Errorf("%s has format version %d, but this oneking reads only version %d; install a newer one", path, stored.Version, f.Version)
	case stored.Format == "" && stored.State == nil && f.Older != nil:
		return damaged(path, f.Older(text, state))
	case stored.Format != f.Name || stored.Version != f.Version:
		return damaged(path, fmt.Errorf("its format is not %s", f.Name))
	case stored.Check != checksum(stored.State):
		return damaged(path, errors.New("it does not match its checksum"))
	}
	return damaged(path, json.Unmarshal(stored.State, state))
}

// ErrDamaged is wrapped by the error for a state that neither its file nor its spare copy gives.
var ErrDamaged = errors.New("damaged")

func damaged(path string, cause error) error {
	if cause == nil {
		return nil
	}
	return input.Errorf("%s is %w: %w; restore it, or choose another folder", path, ErrDamaged, cause)
}
