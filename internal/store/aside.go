package store

import (
	"fmt"
	"os"
	"path/filepath"
)

// SetAside renames a file or folder to PATH-LABEL, and returns the new path. It
// replaces nothing: if that name is taken, it adds -2, -3 and so on. The caller
// must hold the lock that covers the parent folder.
func SetAside(path, label string) (string, error) {
	name := filepath.Clean(path) + "-" + label
	aside := name
	for n := 2; ; n++ {
		if _, err := os.Lstat(aside); err != nil {
			return aside, Rename(path, aside)
		}
		aside = fmt.Sprintf("%s-%d", name, n)
	}
}
