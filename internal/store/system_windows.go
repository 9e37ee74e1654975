package store

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

func isFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

// replace waits a little for readers, because Windows cannot rename over an open file.
func replace(from, to string) error {
	for pause := time.Millisecond; ; pause *= 2 {
		err := os.Rename(from, to)
		busy := errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
		if !busy || pause > 2*time.Second {
			return err
		}
		time.Sleep(pause)
	}
}

// syncFolder does nothing: Windows has no such call, and journals renames itself.
func syncFolder(string) error { return nil }
