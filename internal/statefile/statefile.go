// Package statefile keeps the state from which a folder's work resumes, as JSON
// with a format version and a checksum.
package statefile

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
)

// Name is the file's name in its folder.
const Name = "state.json"

const maxBytes = 16 << 20

// Format names a kind of state, and the version that this build reads and writes.
type Format struct {
	Name    string `json:"format"`
	Version int    `json:"version"`
}

type file struct {
	Format
	State json.RawMessage `json:"state"`
	// Check is the SHA-256 of State without its white space, so new line ends change nothing.
	Check string `json:"check"`
}

func checksum(state json.RawMessage) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, state) // a missing state gives a sum that no file has
	return fmt.Sprintf("%x", sha256.Sum256(compact.Bytes()))
}

// Save replaces the state in dir, whose lock the caller must hold.
func (f Format) Save(dir string, state any) error {
	text, err := json.Marshal(state)
	if err == nil {
		text, err = json.MarshalIndent(file{f, text, checksum(text)}, "", " ")
	}
	if err != nil {
		return err
	}
	return store.WriteFile(filepath.Join(dir, Name), append(text, '\n'))
}

// Load reads the state in dir, and reports whether there is one.
func (f Format) Load(dir string, state any) (found bool, err error) {
	path := filepath.Join(dir, Name)
	text, err := input.ReadFile(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	var stored file
	switch err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &stored); {
	case err != nil:
	case stored.Name == f.Name && stored.Version > f.Version:
		return false, input.Errorf("%s has format version %d, but this oneking reads only version %d; install a newer one", path, stored.Version, f.Version)
	case stored.Format != f:
		err = fmt.Errorf("its format is not %s", f.Name)
	case stored.Check != checksum(stored.State):
		err = errors.New("it does not match its checksum")
	default:
		err = json.Unmarshal(stored.State, state)
	}
	if err != nil {
		return false, input.Errorf("%s is damaged: %w; restore it, or choose another folder", path, err)
	}
	return true, nil
}
