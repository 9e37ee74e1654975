package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"github.com/onekingshogi/oneking/internal/input"
)

const (
	lockName   = ".oneking-lock"
	markerName = ".oneking"
)

// A Folder is a folder that this process alone may write to.
type Folder struct {
	dir  string
	lock *flock.Flock
	mu   sync.Mutex // guards the ledger
}

// Path returns the path of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.dir, name) }

// Lock creates dir if needed, and locks it until Unlock is called or the process ends.
// A folder that is already locked is refused at once. Temporary files that a killed
// writer left in dir are removed.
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
	return &Folder{dir: dir, lock: lock}, nil
}

// Unlock releases the lock, and may be called more than once. The lock file stays: if
// it were removed, two writers could each lock a different file of that name.
func (f *Folder) Unlock() error {
	return f.lock.Unlock()
}

// Claim locks an output folder and marks it with its kind, a noun such as "report".
// The folder must be new, empty, or already marked with the same kind, and none of the
// outputs, which name the files that the work will replace, may have been edited. Any
// other folder is refused and left untouched.
func Claim(dir, kind string, outputs ...string) (*Folder, error) {
	if err := Check(dir, kind, outputs...); err != nil {
		return nil, err
	}
	folder, err := Lock(dir)
	if err != nil {
		return nil, err
	}
	marked, err := checkMarker(dir, kind) // again, now that nobody can change it
	if err == nil && !marked {
		err = WriteFile(filepath.Join(dir, markerName), []byte(kind+"\n"))
	}
	if err != nil {
		return nil, errors.Join(err, folder.Unlock())
	}
	return folder, nil
}

// Check refuses a folder that Claim would refuse, and changes nothing. It is for a
// folder that is claimed only after long work.
func Check(dir, kind string, outputs ...string) error {
	if _, err := checkMarker(dir, kind); err != nil {
		return err
	}
	return checkOutputs(dir, outputs)
}

// checkMarker reports whether dir is marked as kind. It is an error if dir is marked
// as another kind, or is unmarked and not empty.
func checkMarker(dir, kind string) (bool, error) {
	marker, err := input.ReadRegular(filepath.Join(dir, markerName), 256)
	if err != nil {
		return false, RequireEmpty(dir, kind)
	}
	if found := strings.TrimSpace(string(marker)); found != kind {
		return false, input.Errorf("%s holds a %s, not a %s; choose another folder", dir, found, kind)
	}
	return true, nil
}

// RequireEmpty returns an error unless dir is missing or empty. The kind names the
// intended output in that error. Files left by Lock, a killed writer or a file manager
// are ignored.
func RequireEmpty(dir, kind string) error {
	if dir == "" {
		return input.Errorf("the folder for the %s has an empty name", kind)
	}
	name, err := firstForeign(dir)
	if name != "" {
		return input.Errorf("%s is not empty (it holds %s) and is not a oneking %s; choose a new or empty folder", dir, name, kind)
	}
	return err
}

// clutter is what Lock and file managers leave in a folder.
var clutter = []string{lockName, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}

// firstForeign returns the first name in dir that is neither clutter nor ignored, or "".
func firstForeign(dir string, ignored ...string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", Explain(dir, err)
	}
	for _, entry := range entries {
		if name := entry.Name(); !slices.Contains(clutter, name) && !slices.Contains(ignored, name) && !strings.HasPrefix(name, tempPrefix) {
			return name, nil
		}
	}
	return "", nil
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
