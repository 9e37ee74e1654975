package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode"
)

// Path returns a path that the user wrote where no shell has read it, with the home
// folder for a leading "~". It refuses control characters, which is what a Windows path
// becomes between the double quotes of TOML, YAML or JSON.
func Path(text string) (string, error) {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }) {
		return "", Errorf(`the path %s has a control character, since a backslash between double quotes begins an escape: `+
			`write / for each backslash, or use single quotes`, Quote(text))
	}
	rest, found := strings.CutPrefix(text, "~")
	if !found || rest != "" && !os.IsPathSeparator(rest[0]) {
		return text, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", Errorf("cannot find the ~ of %s: %w", Quote(text), err)
	}
	return home + rest, nil
}

// Open opens a file that the user named, which may be a pipe. A missing or unreadable
// file, or a folder, is bad input.
func Open(path string) (*os.File, error) {
	f, err := os.Open(path)
	if err != nil {
		if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
			err = pathErr.Err
		}
		return nil, Errorf("cannot read %s: %w", path, err)
	}
	if info, err := f.Stat(); err == nil && info.IsDir() {
		_ = f.Close()
		return nil, Errorf("%s is a folder, but a file is needed", path)
	}
	return f, nil
}

// OpenRegular is like Open, but refuses a pipe or a device, on which Open could wait for
// ever. It is for the files within a folder that oneking wrote.
func OpenRegular(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, Errorf("%s is a pipe or a device, but a regular file is needed", path)
	}
	return Open(path)
}

// ReadFile returns the bytes of a file that the user named, refusing one of
// more than limit bytes.
func ReadFile(path string, limit int64) ([]byte, error) { return read(Open, path, limit) }

// ReadRegular is like ReadFile, but opens the file with OpenRegular.
func ReadRegular(path string, limit int64) ([]byte, error) { return read(OpenRegular, path, limit) }

func read(open func(string) (*os.File, error), path string, limit int64) ([]byte, error) {
	f, err := open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	if info, err := f.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge(path, limit)
	}
	data, err := io.ReadAll(io.LimitReader(f, limit+1)) // a pipe states no size
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, tooLarge(path, limit)
	}
	return data, nil
}

func tooLarge(path string, limit int64) error {
	size := fmt.Sprintf("%d bytes", limit)
	if limit >= 1<<20 && limit%(1<<20) == 0 {
		size = fmt.Sprintf("%d MiB", limit>>20)
	}
	return Errorf("%s is larger than the limit of %s for such a file", path, size)
}
