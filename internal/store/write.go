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

// WriteFile replaces the file at path with data, in a folder that must exist.
// After a failure or a crash, path holds its old content or all of the new.
func WriteFile(path string, data []byte) error {
	return WriteStream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteStream is like WriteFile, but fill writes the content to a buffered writer. If
// fill fails, path is left as it was. A symbolic link is followed, and a device or a
// pipe is written to, never replaced.
func WriteStream(path string, fill func(w io.Writer) error) error { return write(path, true, fill) }

// WriteNewFile is like WriteFile, but refuses to replace a file, however late it appears.
// The error then tells the user of --force.
func WriteNewFile(path string, data []byte) error {
	return WriteNewStream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteNewStream is to WriteNewFile what WriteStream is to WriteFile.
func WriteNewStream(path string, fill func(w io.Writer) error) error { return write(path, false, fill) }

func write(path string, mayReplace bool, fill func(w io.Writer) error) error {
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
	if !mayReplace {
		if err := reserve(target); err != nil {
			return err
		}
	}
	return Rename(temp, target)
}

// reserve makes an empty file at path, for a rename to replace. A hard link would need
// no such step, but not every file system has those.
func reserve(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, os.ErrExist) {
		return input.Errorf("%s exists: name another file, or give --force to replace it", path)
	} else if err != nil {
		return Explain(path, err)
	}
	return Explain(path, f.Close())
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
