package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// SetAside renames a folder to PATH-LABEL, or a file to NAME-LABEL.EXT, and returns the
// new path. The caller must hold the lock that covers the parent folder.
func SetAside(path, label string) (string, error) {
	name, extension := splitExtension(path)
	return moveToFreeName(path, name+"-"+label, extension)
}

// MoveInto moves a file into dir, which it makes if need be, and returns the new path.
func MoveInto(dir, path string) (string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", Explain(dir, err)
	}
	name, extension := splitExtension(path)
	return moveToFreeName(path, filepath.Join(dir, filepath.Base(name)), extension)
}

// splitExtension gives a folder no extension.
func splitExtension(path string) (name, extension string) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		extension = filepath.Ext(path)
	}
	return strings.TrimSuffix(filepath.Clean(path), extension), extension
}

// moveToFreeName replaces nothing: if the name is taken, it adds -2, -3 and so on.
func moveToFreeName(path, name, extension string) (string, error) {
	to := name + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(to); err != nil {
			return to, Rename(path, to)
		}
		to = fmt.Sprintf("%s-%d%s", name, n, extension)
	}
}
