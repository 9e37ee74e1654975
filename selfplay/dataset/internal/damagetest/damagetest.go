// Package damagetest helps tests to damage files, and to check how readers respond.
package damagetest

import (
	"bytes"
	"math/rand/v2"
	"os"
	"runtime/metrics"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
)

// WantBadInput fails unless err is bad input and its message holds all the parts.
func WantBadInput(t *testing.T, err error, parts ...string) {
	t.Helper()
	if !input.IsBad(err) {
		t.Fatalf("got %v, want bad input", err)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q lacks %q", err, part)
		}
	}
}

// ChangeByte returns a copy of data with one random byte changed.
func ChangeByte(random *rand.Rand, data []byte) []byte {
	changed := bytes.Clone(data)
	changed[random.IntN(len(data))] ^= byte(1 + random.IntN(255))
	return changed
}

// WantModestMemory fails if work allocates over 100 MiB. For a file of a few
// kilobytes, that means that the reader trusted a damaged length.
func WantModestMemory(t *testing.T, work func()) {
	t.Helper()
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	before := sample[0].Value.Uint64()
	work()
	metrics.Read(sample)
	if used := sample[0].Value.Uint64() - before; used > 100<<20 {
		t.Errorf("%d MiB were allocated", used>>20)
	}
}

// Overwrite replaces a file. It removes the old one first, because some file systems
// flush a file that is truncated and rewritten, which is slow.
func Overwrite(path string, data []byte) {
	_ = os.Remove(path) // it may not be there
	if err := os.WriteFile(path, data, 0o666); err != nil {
		panic(err)
	}
}
