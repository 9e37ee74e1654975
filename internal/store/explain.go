package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/onekingshogi/oneking/internal/input"
)

// Explain turns an error from writing to path into a message that gives the cause and
// what to do. The result wraps the system's error, and is nil if err is.
func Explain(path string, err error) error {
	if err == nil {
		return nil
	}
	// Unwrap these two, since they repeat the path, often under its temporary name.
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	switch {
	case isFull(err):
		return fmt.Errorf("cannot write %s: the disk is full (%w); earlier work is intact: free some space and run the command again", path, err)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return fmt.Errorf("cannot write %s: the folder is read-only (%w); make it writable or choose another", path, err)
	case errors.Is(err, fs.ErrNotExist):
		return input.Errorf("cannot write %s: its folder does not exist (%w); make it or choose another", path, err)
	case errors.Is(err, syscall.ENOTDIR):
		return input.Errorf("cannot write %s: a file stands where a folder is needed (%w); choose another name", path, err)
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
