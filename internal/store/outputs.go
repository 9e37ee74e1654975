package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// ledgerName is the file that lists the outputs written to a folder, one a line: a
// SHA-256, a space and a name. An output has two lines while it is being replaced.
const ledgerName = ".oneking-written"

// ledger holds, for each output's name, the hashes of the contents that are ours.
type ledger map[string][]string

// readLedger treats what it cannot read as unlisted, which never costs a file.
func readLedger(dir string) ledger {
	l := ledger{}
	text, _ := input.ReadRegular(filepath.Join(dir, ledgerName), 16<<20)
	for line := range strings.Lines(string(text)) {
		if hash, name, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			l[name] = append(l[name], hash)
		}
	}
	return l
}

func (l ledger) save(dir string) error {
	var text bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(l)) {
		for _, hash := range l[name] {
			fmt.Fprintln(&text, hash, name)
		}
	}
	return WriteFile(filepath.Join(dir, ledgerName), text.Bytes())
}

// hashFile returns "" if nothing is at path. What cannot be read matches no file's hash.
func hashFile(path string) string {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	sum := sha256.New()
	f, err := input.OpenRegular(path)
	if err == nil {
		_, err = io.Copy(sum, f)
		_ = f.Close()
	}
	if err != nil {
		return "unreadable"
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// checkOutputs refuses if one of the named files of dir was edited since oneking wrote it.
func checkOutputs(dir string, names []string) error {
	l := readLedger(dir)
	for _, name := range names {
		path := filepath.Join(dir, name)
		if ours := l[name]; ours != nil {
			if hash := hashFile(path); hash != "" && !slices.Contains(ours, hash) {
				return input.Errorf("%s was changed after oneking wrote it, and would be replaced: move it away, or choose another folder", path)
			}
		}
	}
	return nil
}

// CheckInputs refuses if one of the named outputs in dir is among the command's inputs.
func CheckInputs(dir string, outputs []string, paths ...string) error {
	for _, name := range outputs {
		output, err := os.Stat(filepath.Join(dir, name))
		for _, path := range paths {
			if in, inErr := os.Stat(path); err == nil && inErr == nil && os.SameFile(in, output) {
				return input.Errorf("%s is an input, and would be replaced by the output: choose another folder", path)
			}
		}
	}
	return nil
}

// WriteFile is WriteStream for content that is in memory.
func (f *Folder) WriteFile(name string, data []byte) error { return f.WriteStream(name, Bytes(data)) }

// WriteStream writes an output: a file directly in the folder, which people may read and edit.
// If another file has the name that is not known to be ours, it is kept as NAME-kept.EXT.
// That is one edited while the work ran, or one written before folders had a ledger.
func (f *Folder) WriteStream(name string, fill func(io.Writer) error) error {
	sum := sha256.New()
	hashed := func(w io.Writer) error { return fill(io.MultiWriter(w, sum)) }
	return write(f.Path(name), hashed, func(temp, target string) error {
		f.mu.Lock()
		defer f.mu.Unlock()
		l, hash := readLedger(f.dir), fmt.Sprintf("%x", sum.Sum(nil))
		l[name] = append(l[name], hash)
		if err := keepIfNotOurs(target, l[name]); err != nil {
			return err
		}
		// Both contents are listed during the rename, so that a kill leaves a listed one.
		if err := l.save(f.dir); err != nil {
			return err
		}
		if err := Rename(temp, target); err != nil {
			return err
		}
		l[name] = []string{hash}
		return l.save(f.dir)
	})
}

// Remove removes an output if it is ours, and otherwise keeps it as WriteStream would.
func (f *Folder) Remove(name string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := keepIfNotOurs(f.Path(name), readLedger(f.dir)[name]); err != nil {
		return err
	}
	if err := os.Remove(f.Path(name)); !errors.Is(err, fs.ErrNotExist) {
		return Explain(f.Path(name), err)
	}
	return nil
}

func keepIfNotOurs(path string, ours []string) error {
	if hash := hashFile(path); hash == "" || slices.Contains(ours, hash) {
		return nil
	}
	kept, err := SetAside(path, "kept")
	if err == nil {
		Reporter.Warnf("%s may have been edited, so it is kept as %s", path, kept)
	}
	return err
}
