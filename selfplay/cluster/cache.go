package cluster

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"sync"
)

// cachedFiles is enough for a few runs that each go between self-play and matches.
const cachedFiles = 8

// fileCache keeps the job files that were used last, such as weights, by their SHA-256.
type fileCache struct {
	mu    sync.Mutex
	files []cachedFile // the latest last
}

type cachedFile struct {
	hash string
	data []byte
}

// get returns a file from the cache, or else from fetch.
func (c *fileCache) get(hash string, fetch func() ([]byte, error)) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(c.files, func(f cachedFile) bool { return f.hash == hash }); i >= 0 {
		f := c.files[i]
		c.files = append(slices.Delete(c.files, i, i+1), f)
		return f.data, nil
	}
	data, err := fetch()
	if sum := sha256.Sum256(data); err == nil && hex.EncodeToString(sum[:]) == hash {
		c.files = append(c.files, cachedFile{hash, data})
		c.files = slices.Delete(c.files, 0, max(len(c.files)-cachedFiles, 0))
	}
	return data, err
}
