package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/onekingshogi/oneking/rules/input"
)

const (
	lockName = ".oneking-lock"
	markName = ".oneking"
)

// A Folder is a folder that this process alone may write to.
type Folder struct {
	lock *flock.Flock
}

// Lock makes dir if need be, and holds it until Unlock or the end of the
// process, however that comes. A folder that is already held is refused at
// once. Temporary files that a killed writer left in dir are removed.
func Lock(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, Explain(dir, err)
	}
	lock := flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	held, err := lock.TryLock()
	if err != nil {
		return nil, Explain(dir, err)
	}
	if !held {
		return nil, input.Errorf("another oneking is writing to %s; wait for it to end, or choose another folder", dir)
	}
	Sweep(dir)
	return &Folder{lock}, nil
}

// Unlock lets other writers in. It may be called more than once. The lock's
// file stays: removing it would let two writers lock two files of one name.
func (f *Folder) Unlock() error {
	return f.lock.Unlock()
}

// Claim is Lock for an output folder of some kind, a noun such as "report".
// The folder must be new, empty, or claimed before for the same kind; any other
// is refused untouched.
func Claim(dir, kind string) (*Folder, error) {
	if _, err := claimed(dir, kind); err != nil {
		return nil, err
	}
	folder, err := Lock(dir)
	if err != nil {
		return nil, err
	}
	marked, err := claimed(dir, kind) // again, now that nobody can change it
	if err == nil && !marked {
		err = WriteFile(filepath.Join(dir, markName), []byte(kind+"\n"))
	}
	if err != nil {
		return nil, errors.Join(err, folder.Unlock())
	}
	return folder, nil
}

func claimed(dir, kind string) (bool, error) {
	mark, err := input.ReadFile(filepath.Join(dir, markName), 256)
	if err != nil {
		return false, RequireEmpty(dir, kind)
	}
	if found := strings.TrimSpace(string(mark)); found != kind {
		return false, input.Errorf("%s holds a %s, not a %s; choose another folder", dir, found, kind)
	}
	return true, nil
}

// RequireEmpty refuses dir as the place for a new output of some kind, unless
// it is missing or empty. What Lock, a killed writer or a file manager leaves
// behind does not count.
func RequireEmpty(dir, kind string) error {
	if dir == "" {
		return input.Errorf("the folder for the %s has an empty name", kind)
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Explain(dir, err)
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == lockName, strings.HasPrefix(name, tempPrefix):
		case name == ".DS_Store", name == "Thumbs.db", name == "desktop.ini", name == "lost+found":
		default:
			return input.Errorf("%s is not empty (it holds %s) and is not a oneking %s; choose a new or empty folder", dir, name, kind)
		}
	}
	return nil
}

// Sweep removes, as far as it can, the temporary files that killed writers left
// directly in dir. The caller must hold the lock that covers dir.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), tempPrefix) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
