package work

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
)

// Files holds a job's files by their hexadecimal SHA-256.
type Files map[string][]byte

// add stores a file, and returns the hash by which the job's text refers to it.
func (f Files) add(data []byte) (hash string) {
	hash = hashOf(data)
	f[hash] = data
	return hash
}

// Get is a Fetch from these files.
func (f Files) Get(hash string) ([]byte, error) { return f[hash], nil }

// Fetch returns the job's file that has a hash. The caller must not change the bytes.
type Fetch func(hash string) ([]byte, error)

// checked refuses a file that does not have the hash that was asked for.
func checked(get Fetch) Fetch {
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
