package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/onekingshogi/oneking/internal/input"
)

// File is one output file that the user named.
type File struct {
	Path string
	// Force is the command's --force: whatever file is there may be replaced.
	Force bool
	// Ours, if not nil, reports whether the file at Path is this command's own, and unedited.
	// It may then be replaced.
	Ours func() bool
}

// Check refuses, before the work begins, a path that Write would refuse or could not
// write. It makes the file's folder.
func (f File) Check() error {
	info, err := os.Stat(f.Path)
	switch {
	case f.Path == "":
		return input.Errorf("the output file has an empty name")
	case err == nil && info.IsDir() || os.IsPathSeparator(f.Path[len(f.Path)-1]):
		return input.Errorf("%s is a folder: name a file", f.Path)
	case err == nil && !info.Mode().IsRegular():
		return nil // a device or a pipe is written to, and never replaced
	case err == nil && !f.mayReplace():
		return f.exists()
	}
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
		return Explain(f.Path, err)
	}
	return write(f.Path, Bytes(nil), func(string, string) error { return nil })
}

// Write writes the file as WriteStream does. It refuses to replace a file that Check
// would have refused, however late that appears.
func (f File) Write(fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
		return Explain(f.Path, err)
	}
	return write(f.Path, fill, func(temp, target string) error {
		// An empty file reserves the name. A hard link would need no such step, but not
		// every file system has those.
		reserved, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		switch {
		case err == nil:
			_ = reserved.Close()
		case !errors.Is(err, os.ErrExist):
			return Explain(f.Path, err)
		case !f.mayReplace():
			return f.exists()
		}
		return Rename(temp, target)
	})
}

func (f File) mayReplace() bool { return f.Force || f.Ours != nil && f.Ours() }

func (f File) exists() error {
	return input.Errorf("%s exists: name another file, or give --force to replace it", f.Path)
}
