package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// SetAside renames a folder to PATH-LABEL, or a file to NAME-LABEL.EXT, and returns the
// new path. It replaces nothing: if that name is taken, it adds -2, -3 and so on. The
// caller must hold the lock that covers the parent folder.
func SetAside(path, label string) (string, error) {
	name, extension := filepath.Clean(path), ""
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		extension = filepath.Ext(name)
	}
	name = strings.TrimSuffix(name, extension) + "-" + label
	aside := name + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(aside); err != nil {
			return aside, Rename(path, aside)
		}
		aside = fmt.Sprintf("%s-%d%s", name, n, extension)
	}
}
