//go:build unix

package dataset

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/onekingshogi/oneking/selfplay/dataset/internal/damagetest"
)

// Opening a named pipe would wait for a writer that never comes.
func TestAPipeInAFilesPlaceIsRefused(t *testing.T) {
	for _, name := range []string{journalName, "games/000000.arrow", "positions/000000.arrow"} {
		dir := t.TempDir()
		fill(t, dir, 4)
		path := filepath.Join(dir, name)
		check(os.RemoveAll(path))
		check(unix.Mkfifo(path, 0o666))
		_, err := readAll(t, dir)
		damagetest.WantBadInput(t, err, "regular file")
	}
}
