package cluster

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// ReadToken returns the one word in a file.
func ReadToken(path string) (string, error) {
	data, err := input.ReadFile(path, maxKeyFile)
	if err != nil {
		return "", err
	}
	words := strings.Fields(string(input.Text(data)))
	if len(words) != 1 {
		return "", input.Errorf("%s has %d words: a token file holds the token alone", path, len(words))
	}
	return words[0], nil
}

// storedToken returns this user's token, which it makes on first use. It is kept
// so that workers are still let in when the coordinator is started again.
func storedToken() (token, path string, err error) {
	dir, err := os.UserConfigDir()
	if err == nil {
		path = filepath.Join(dir, "oneking", "token")
		if _, err = os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			err = makeToken(path)
		}
	}
	if err != nil {
		return "", "", fmt.Errorf("listening beyond loopback needs a token, and there is nowhere to keep one (%w): set ONEKING_TOKEN", err)
	}
	token, err = ReadToken(path)
	return token, path, err
}

func makeToken(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(filepath.Dir(path), ".token") // which only its owner can read
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(f.Name()) }() // already gone if all went well
	_, err = fmt.Fprintln(f, rand.Text())
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}
