package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func claim(t *testing.T, dir string) *Folder {
	t.Helper()
	folder, err := Claim(dir, "review", "game.txt")
	check(t, err)
	t.Cleanup(func() { check(t, folder.Unlock()) })
	return folder
}

func TestAnEditedOutputIsRefusedBeforeTheWork(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "game.txt")
	for _, text := range []string{"first", "second"} {
		folder := claim(t, dir)
		check(t, errors.Join(folder.WriteFile("game.txt", []byte(text)), folder.Unlock()))
	}
	wantFolder(t, dir, markerName, lockName, ledgerName, "game.txt")
	for _, edit := range []string{"mine", "first"} {
		check(t, os.WriteFile(path, []byte(edit), 0o666))
		_, err := Claim(dir, "review", "game.txt")
		wantError(t, err, true, path+" was changed after oneking wrote it")
		wantContent(t, path, edit)
	}
	check(t, os.Remove(path))
	claim(t, dir)
}

func TestAFileThatIsNotKnownToBeOursIsKept(t *testing.T) {
	dir := t.TempDir()
	folder := claim(t, dir)
	put := func(text string) error { return os.WriteFile(folder.Path("game.txt"), []byte(text), 0o666) }
	check(t, errors.Join(put("a release's"), folder.WriteFile("game.txt", []byte("ours"))))
	check(t, folder.WriteStream("game.txt", func(io.Writer) error { return put("edited meanwhile") }))
	check(t, errors.Join(put("edited again"), folder.Remove("game.txt")))
	check(t, errors.Join(put("the same"), folder.WriteFile("game.txt", []byte("the same")), folder.Remove("game.txt")))
	wantFolder(t, dir, markerName, lockName, ledgerName, "game-kept-2.txt", "game-kept-3.txt", "game-kept.txt")
	wantContent(t, folder.Path("game-kept.txt"), "a release's")
	wantContent(t, folder.Path("game-kept-2.txt"), "edited meanwhile")
	wantContent(t, folder.Path("game-kept-3.txt"), "edited again")
}

func TestAnInputIsNoOutput(t *testing.T) {
	dir := t.TempDir()
	folder := claim(t, dir)
	check(t, errors.Join(folder.WriteFile("game.txt", nil), folder.WriteFile("other.txt", nil)))
	check(t, CheckInputs(dir, []string{"game.txt"}, folder.Path("other.txt"), "missing"))
	wantError(t, CheckInputs(dir, []string{"game.txt"}, dir+"/./game.txt"), true, "is an input")
}

func TestAFileIsReplacedOnlyIfForcedOrOurs(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	path := filepath.Join(dir, "notes.txt")
	check(t, File{Path: path}.Check())
	wantFolder(t, dir)
	check(t, os.WriteFile(path, []byte("notes"), 0o666))
	wantError(t, File{Path: path}.Check(), true, "--force")
	wantError(t, File{Path: path, Ours: func() bool { return false }}.Check(), true, "--force")
	wantError(t, File{Path: dir, Force: true}.Check(), true, "is a folder")
	for i, file := range []File{{Path: path, Force: true}, {Path: path, Ours: func() bool { return true }}} {
		check(t, errors.Join(file.Check(), file.Write(Bytes([]byte{'0' + byte(i)}))))
		wantContent(t, path, string(rune('0'+i)))
	}
}

func TestTheUserHearsOfAKeptFile(t *testing.T) {
	var warnings []string
	Reporter.OnWarning = func(text string) { warnings = append(warnings, text) }
	t.Cleanup(func() { Reporter.OnWarning = nil })
	folder, err := Claim(t.TempDir(), "review")
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(folder.WriteFile("game.txt", []byte("first")), folder.WriteFile("game.txt", []byte("second")),
		WriteFile(folder.Path("game.txt"), []byte("edited")), folder.WriteFile("game.txt", []byte("third")), folder.Unlock()); err != nil {
		t.Fatal(err)
	}
	if len(warnings) != 1 || !strings.HasSuffix(warnings[0], "kept as "+folder.Path("game-kept.txt")) {
		t.Errorf("got %q", warnings)
	}
}
