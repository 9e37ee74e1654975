package cluster

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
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

// isGenerated reports whether a token has the form of those that makeToken writes, which cannot be guessed.
var isGenerated = regexp.MustCompile(`^[A-Z2-7]{26}$`).MatchString

func tokenPath() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "oneking", "token"), err
}

// ownToken returns the token that this user's coordinators keep, or "" if there is none.
func ownToken() (token string) {
	if path, err := tokenPath(); err == nil {
		token, _ = ReadToken(path)
	}
	return token
}

// storedToken returns this user's token, which it makes on first use. It is kept
// so that workers are still let in when the coordinator is started again.
func storedToken() (token, path string, err error) {
	if path, err = tokenPath(); err == nil {
		if _, err = os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			err = makeToken(path)
		}
	}
	if err != nil {
		return "", "", fmt.Errorf("the server needs a token, and there is nowhere to keep one (%w): set ONEKING_TOKEN", err)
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
