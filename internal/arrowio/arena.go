package arrowio

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
)

// maxBatchBytes is the most that the wanted columns of one batch may hold, uncompressed.
const maxBatchBytes = 1 << 30

// ErrTooLarge reports a batch that holds too much to be read.
var ErrTooLarge = fmt.Errorf("one batch holds more than the limit of %d MiB", maxBatchBytes>>20)

const (
	codecLZ4      = 0
	codecZstd     = 1
	notCompressed = -1

	// trusted is the most that is allocated on a file's word alone. Larger
	// buffers grow as their bytes arrive.
	trusted   = 16 << 20
	maxWindow = 128 << 20 // zstd's own default limit
)

// An arena lends the buffers for one batch, and keeps them for the next.
type arena struct {
	buffers [][]byte
	lent    int
	total   int64
	packed  []byte
	zstd    *zstd.Decoder
	lz4     *lz4.Reader
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

func (a *arena) reset() { a.lent, a.total = 0, 0 }

func (a *arena) release() {
	kept := 0
	for _, b := range a.buffers {
		kept += cap(b)
	}
	if kept <= 2*trusted {
		arenas.Put(a)
	}
}

// lend returns an empty buffer that may grow to size bytes.
func (a *arena) lend(size int64) (*[]byte, error) {
	if size > maxBatchBytes-a.total {
		return nil, ErrTooLarge
	}
	a.total += size
	if a.lent == len(a.buffers) {
		a.buffers = append(a.buffers, nil)
	}
	b := &a.buffers[a.lent]
	a.lent++
	*b = (*b)[:0]
	return b, nil
}

func (a *arena) read(r io.Reader, size int64) ([]byte, error) {
	b, err := a.lend(size)
	if err != nil {
		return nil, err
	}
	for have := 0; have < int(size); have = len(*b) {
		want := min(int(size), max(trusted, 4*have))
		if want > cap(*b) {
			*b = append(make([]byte, 0, want), *b...)
		}
		*b = (*b)[:want]
		if _, err := io.ReadFull(r, (*b)[have:]); err != nil {
			return nil, fmt.Errorf("a buffer is unreadable: %w", err)
		}
	}
	return *b, nil
}

// expand returns the first need bytes of a buffer that takes length bytes in r,
// and claims to hold size.
func (a *arena) expand(codec int64, r io.Reader, length, size, need int64) (data []byte, err error) {
	if codec == codecLZ4 {
		if a.lz4 == nil {
			a.lz4 = lz4.NewReader(nil)
		}
		a.lz4.Reset(r)
		return a.read(a.lz4, need)
	}
	if codec != codecZstd {
		return nil, errors.New("its compression is neither lz4 nor zstd")
	}
	if a.zstd == nil {
		// With a concurrency of 1 the decoder starts no goroutine, and needs no closing.
		a.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecodeAllCapLimit(true))
		if err != nil {
			return nil, err
		}
	}
	if max(size, length) <= trusted {
		return a.expandAtOnce(r, int(length), int(size), int(need))
	}
	if err := a.zstd.Reset(r); err != nil {
		return nil, err
	}
	// An unfinished stream holds the only block decoder, for which DecodeAll would wait for ever.
	defer func() { _ = a.zstd.Reset(nil) }()
	return a.read(a.zstd, need)
}

// expandAtOnce saves zstd's window, and the copy out of it.
func (a *arena) expandAtOnce(r io.Reader, length, size, need int) ([]byte, error) {
	a.packed = slices.Grow(a.packed[:0], length)[:length]
	if _, err := io.ReadFull(r, a.packed); err != nil {
		return nil, err
	}
	b, err := a.lend(int64(size))
	if err != nil {
		return nil, err
	}
	const slack = 64 // lets zstd copy in whole words
	data, err := a.zstd.DecodeAll(a.packed, slices.Grow(*b, size+slack))
	if err != nil || len(data) != size {
		return nil, errors.New("a buffer does not decompress to its stated length")
	}
	*b = data
	return data[:need], nil
}
