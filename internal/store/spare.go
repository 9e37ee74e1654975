package store

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// maxStateBytes holds the largest state: the games mined for problems, or a manifest of a million shards.
const maxStateBytes = 1 << 30

// SparePath returns where the spare copy of a file is: .state.spare beside state.json.
func SparePath(path string) string {
	dir, name := filepath.Split(path)
	return filepath.Join(dir, "."+strings.TrimPrefix(strings.TrimSuffix(name, filepath.Ext(name)), ".")+".spare")
}

// WriteWithSpare writes a file on which a whole folder depends, and then a copy of it.
// After a kill between the two, the copy is one version behind.
func WriteWithSpare(path string, data []byte) error {
	if err := WriteFile(path, data); err != nil {
		return err
	}
	return WriteFile(SparePath(path), data)
}

// ReadWithSpare passes a file's content to decode. If the file is missing or decode
// rejects it, decode gets the spare copy. If that fails too, the error is the file's own,
// and wraps fs.ErrNotExist only if both are missing. It changes nothing on disk, and warns
// Reporter if it uses the copy.
func ReadWithSpare(path string, decode func(data []byte) error) (usedSpare bool, err error) {
	read := func(path string) error {
		data, err := input.ReadRegular(path, maxStateBytes)
		if err != nil {
			return err
		}
		return decode(data)
	}
	if err = read(path); err == nil {
		return false, nil
	}
	switch spareErr := read(SparePath(path)); {
	case spareErr == nil && exists(path):
		Reporter.Warnf("%s is damaged, so its spare copy is used. The next command to write there restores it, and keeps the damaged file as %s",
			path, asidePath(path, "damaged"))
	case spareErr == nil:
		Reporter.Warnf("%s is missing, so its spare copy is used. The next command to write there restores it", path)
	case errors.Is(err, fs.ErrNotExist) && !errors.Is(spareErr, fs.ErrNotExist):
		return false, spareErr
	default:
		return false, err
	}
	return true, nil
}

// RestoreFromSpare puts the spare copy in a file's place, once ReadWithSpare has used it.
// The file is kept as NAME-damaged.EXT, since someone may have edited it. The caller must
// hold the folder's lock.
func RestoreFromSpare(path string) error {
	data, err := input.ReadRegular(SparePath(path), maxStateBytes)
	if err == nil && exists(path) {
		_, err = SetAside(path, "damaged")
	}
	if err != nil {
		return err
	}
	return WriteFile(path, data)
}
