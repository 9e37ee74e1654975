package work

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
)

// Files holds a job's files by their hexadecimal SHA-256.
type Files map[string][]byte

// Add stores a file, and returns the hash by which the job's text refers to it.
func (f Files) Add(data []byte) (hash string) {
	hash = hashOf(data)
	f[hash] = data
	return hash
}

// Get is a Fetch from these files.
func (f Files) Get(hash string) ([]byte, error) { return f[hash], nil }

// Fetch returns the job's file that has a hash, which it has checked. The
// caller must not change the bytes.
type Fetch func(hash string) ([]byte, error)

// Checked makes a Fetch of a source that is not trusted.
func Checked(get func(hash string) ([]byte, error)) Fetch {
	return func(hash string) ([]byte, error) {
		data, err := get(hash)
		if err == nil && hashOf(data) != hash {
			err = errors.New("its content has another hash")
		}
		if err != nil {
			return nil, fmt.Errorf("cannot get the job's file %s: %w", hash, err)
		}
		return data, nil
	}
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
