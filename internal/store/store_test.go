package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, bad bool, part string) {
	t.Helper()
	if err == nil || input.IsBad(err) != bad || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), tempPrefix) {
		t.Errorf("got %v, want %q (bad input: %v)", err, part, bad)
	}
}

func wantFolder(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if strings.Join(names, " ") != strings.Join(want, " ") {
		t.Errorf("the folder holds %v, want %v", names, want)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %.20q (%v), want %q", path, got, err, want)
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path, failure := filepath.Join(dir, "a.arrow"), errors.New("no more")
	check(t, WriteFile(path, []byte("old")))
	err := WriteStream(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		wantContent(t, path, "old")
		if matches, _ := filepath.Glob(filepath.Join(dir, "*.arrow")); len(matches) != 1 {
			t.Errorf("*.arrow matches %v", matches)
		}
		return errors.Join(err, failure)
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	wantContent(t, path, "old")
	wantFolder(t, dir, "a.arrow")
	check(t, WriteFile(path, []byte("new")))
	wantContent(t, path, "new")
}

func TestANewFileReplacesNoneThatAppearsMeanwhile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "book.db")
	err := File{Path: path}.Write(func(io.Writer) error { return os.WriteFile(path, []byte("theirs"), 0o666) })
	wantError(t, err, true, "--force")
	wantContent(t, path, "theirs")
	wantFolder(t, dir, "book.db")
	check(t, File{Path: path + "2"}.Write(Bytes([]byte("ours"))))
	wantContent(t, path+"2", "ours")
}

func TestWriteFollowsALink(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	check(t, WriteFile(target, nil))
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	check(t, WriteFile(link, []byte("new")))
	wantContent(t, target, "new")
}

func TestErrorsNameTheCause(t *testing.T) {
	dir := t.TempDir()
	wantError(t, WriteFile(dir, nil), true, "it is a folder")
	wantError(t, WriteFile(filepath.Join(dir, "no", "file"), nil), true, "its folder does not exist")
	wantError(t, Explain("x", &fs.PathError{Op: "open", Path: tempPrefix, Err: syscall.EROFS}), false, "x: the folder is read-only")
	wantError(t, Explain("x", fs.ErrPermission), false, "read-only")
}

func TestLock(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	folder, err := Lock(dir)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, tempPrefix+"x"), nil, 0o666))
	_, err = Lock(dir)
	wantError(t, err, true, "another oneking is writing to "+dir)
	wantFolder(t, dir, lockName, tempPrefix+"x")
	check(t, errors.Join(folder.Unlock(), folder.Unlock()))

	folder, err = Lock(dir)
	check(t, err)
	wantFolder(t, dir, lockName)
	check(t, folder.Unlock())
}

func TestClaim(t *testing.T) {
	ours, theirs := t.TempDir(), t.TempDir()
	for range 2 {
		folder, err := Claim(ours, "report")
		check(t, err)
		check(t, errors.Join(WriteFile(filepath.Join(ours, "index.html"), nil), folder.Unlock()))
	}
	_, err := Claim(ours, "study")
	wantError(t, err, true, "holds a report, not a study")

	notes := filepath.Join(theirs, "notes.txt")
	check(t, os.WriteFile(notes, nil, 0o666))
	_, err = Claim(theirs, "report")
	wantError(t, err, true, "it holds notes.txt")
	_, err = Claim(notes, "report")
	wantError(t, err, true, notes)
	wantFolder(t, theirs, "notes.txt")
}
