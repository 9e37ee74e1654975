package store

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/onekingshogi/oneking/internal/input"
)

// tempPrefix starts the name of a file that is still being written.
const tempPrefix = ".oneking-tmp-"

// Bytes returns the function that fills a file with data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// WriteFile replaces the file at path with data, in a folder that must exist. After a
// failure or a crash, path holds its old content or all of the new. It is for a folder's
// inner files, such as shards. What people read and edit goes through a Folder or a File.
func WriteFile(path string, data []byte) error { return WriteStream(path, Bytes(data)) }

// WriteStream is like WriteFile, but fill writes the content to a buffered writer. If
// fill fails, path is left as it was. A symbolic link is followed, and a device or a
// pipe is written to, never replaced.
func WriteStream(path string, fill func(w io.Writer) error) error { return write(path, fill, Rename) }

// write fills a temporary file beside path's target, for commit to rename.
func write(path string, fill func(w io.Writer) error, commit func(temp, target string) error) error {
	target := path
	if info, err := os.Stat(path); err == nil {
		if info.IsDir() {
			return input.Errorf("cannot write %s: it is a folder; name a file", path)
		}
		if !info.Mode().IsRegular() {
			return writeDevice(path, fill)
		}
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return Explain(path, err)
		}
	}
	temp := filepath.Join(filepath.Dir(target), tempPrefix+rand.Text())
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return Explain(path, err)
	}
	defer func() { _ = os.Remove(temp) }() // already gone if all went well
	if err := writeBuffered(path, f, fill); err != nil {
		_ = f.Close()
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return Explain(path, err)
	}
	return commit(temp, target)
}

// Rename moves a file over another in the same folder, and syncs the folder so
// that the new name outlives a power cut.
func Rename(from, to string) error {
	if err := replace(from, to); err != nil {
		return Explain(to, err)
	}
	return Explain(to, syncFolder(filepath.Dir(to)))
}

func writeDevice(path string, fill func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return Explain(path, err)
	}
	return errors.Join(writeBuffered(path, f, fill), Explain(path, f.Close()))
}

// writeBuffered runs fill through a buffer. Write errors go through Explain; fill's
// errors are returned unchanged.
func writeBuffered(path string, f *os.File, fill func(io.Writer) error) error {
	w := bufio.NewWriterSize(f, 64<<10)
	fillErr := fill(w)
	if err := w.Flush(); err != nil { // a bufio.Writer keeps its first error
		return Explain(path, err)
	}
	return fillErr
}
