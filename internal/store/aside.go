package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/onekingshogi/oneking/internal/progress"
)

// Reporter is warned of each file that is kept under another name, and of each spare copy that is
// used. Any read or write may cause that, so a program sets it once, before it uses this package.
var Reporter progress.Reporter

// SetAside renames a folder to PATH-LABEL, or a file to NAME-LABEL.EXT, and returns the
// new path. The caller must hold the lock that covers the parent folder.
func SetAside(path, label string) (string, error) {
	to := asidePath(path, label)
	return to, Rename(path, to)
}

func asidePath(path, label string) string {
	name, extension := splitExtension(path)
	return freeName(name+"-"+label, extension)
}

// MoveInto moves a file into dir, which it makes if need be, and returns the new path.
func MoveInto(dir, path string) (string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", Explain(dir, err)
	}
	name, extension := splitExtension(path)
	to := freeName(filepath.Join(dir, filepath.Base(name)), extension)
	return to, Rename(path, to)
}

// splitExtension gives a folder no extension.
func splitExtension(path string) (name, extension string) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		extension = filepath.Ext(path)
	}
	return strings.TrimSuffix(filepath.Clean(path), extension), extension
}

// freeName returns a path at which nothing is: if the name is taken, it adds -2, -3 and so on.
func freeName(name, extension string) string {
	path := name + extension
	for n := 2; exists(path); n++ {
		path = fmt.Sprintf("%s-%d%s", name, n, extension)
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
