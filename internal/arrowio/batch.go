package arrowio

import (
	"errors"
	"fmt"
	"io"
)

const (
	maxRows   = 1 << 28
	entrySize = 16 // of a batch's entry for an array or a buffer: two 64-bit numbers
)

// A batch loads the arrays of one message.
type batch struct {
	rows       int
	nodes      []byte // length and count of nulls for each array
	buffers    []byte // offset and length for each buffer
	variadic   []byte // count of text buffers for each array of views
	compressed bool
	codec      int64
	body       *io.SectionReader
	memory     *arena
}

func newBatch(header object, body *io.SectionReader, memory *arena) (*batch, error) {
	rows, compression := header.number(0, 8), header.child(3)
	b := &batch{
		rows:       int(rows),
		nodes:      header.vector(1, entrySize),
		buffers:    header.vector(2, entrySize),
		variadic:   header.vector(4, 8),
		compressed: compression.present(),
		codec:      compression.number(0, 1),
		body:       body,
		memory:     memory,
	}
	if header.broken || !header.present() || rows < 0 || rows > maxRows {
		return nil, errMetadata
	}
	return b, nil
}

// entry returns the two numbers of a list's i-th entry, or -1 for both.
func entry(list []byte, i int) (first, second int64) {
	if i >= len(list)/entrySize {
		return -1, -1
	}
	return int64(le.Uint64(list[i*entrySize:])), int64(le.Uint64(list[i*entrySize+8:]))
}

func (b *batch) textBuffers(i int) (int, error) {
	if i >= len(b.variadic)/8 || le.Uint64(b.variadic[8*i:]) > uint64(len(b.buffers)/entrySize) {
		return 0, errMetadata
	}
	return int(le.Uint64(b.variadic[8*i:])), nil
}

func (b *batch) field(f Field, d *dictionary) (Column, error) {
	at := f.first
	for i := range at.variadic {
		count, err := b.textBuffers(i)
		if err != nil {
			return Column{}, err
		}
		at.buffer += count
	}
	if !f.encoded {
		return b.array(f.values, at)
	}
	c, err := b.array(f.indices, at)
	for row := 0; err == nil && row < b.rows; row++ {
		if !c.Null(row) && uint64(c.Int(row)) >= uint64(d.size) {
			err = errors.New("an index lies outside its dictionary")
		}
	}
	c.Kind, c.dictionary = f.Kind(), d
	return c, err
}

// array loads one array, and checks all that Column's methods rely on.
func (b *batch) array(l layout, at place) (c Column, err error) {
	c = Column{Kind: l.kind, layout: l}
	rows, nulls := entry(b.nodes, at.node)
	switch {
	case rows != int64(b.rows) || nulls < 0 || nulls > rows:
		return c, errMetadata
	case l.kind == Other:
		return c, errors.New("its type cannot be read")
	case l.kind == Empty || rows == 0:
		return c, nil
	}
	if nulls > 0 {
		if c.valid, err = b.buffer(at.buffer, (rows+7)/8); err != nil {
			return c, err
		}
	}
	switch {
	case l.kind == Bool:
		c.values, err = b.buffer(at.buffer+1, (rows+7)/8)
	case l.kind != Text:
		c.values, err = b.buffer(at.buffer+1, rows*int64(l.width))
	case l.width == viewSize:
		err = b.views(&c, at)
	default:
		err = b.strings(&c, at)
	}
	return c, err
}

func (b *batch) strings(c *Column, at place) (err error) {
	if c.values, err = b.buffer(at.buffer+1, int64(b.rows+1)*int64(c.width)); err != nil {
		return err
	}
	end := int64(0)
	for i := range b.rows + 1 {
		offset := c.word(i)
		if offset < end {
			return errors.New("its strings overlap")
		}
		end = offset
	}
	text, err := b.buffer(at.buffer+2, end)
	c.texts = [][]byte{text}
	return err
}

func (b *batch) views(c *Column, at place) error {
	count, err := b.textBuffers(at.variadic)
	if err != nil {
		return err
	}
	if c.values, err = b.buffer(at.buffer+1, int64(b.rows)*viewSize); err != nil {
		return err
	}
	needs := make([]int64, count)
	for row := range b.rows {
		size, buffer, offset := c.view(row)
		if size <= maxInline || c.Null(row) {
			continue
		}
		if buffer >= int64(count) {
			return errors.New("a string lies in a buffer that is not there")
		}
		needs[buffer] = max(needs[buffer], offset+size)
	}
	c.texts = make([][]byte, count)
	for i, need := range needs {
		if c.texts[i], err = b.buffer(at.buffer+2+i, need); err != nil {
			return err
		}
	}
	return nil
}

// buffer returns the first need bytes of the i-th buffer.
func (b *batch) buffer(i int, need int64) ([]byte, error) {
	if need == 0 {
		return nil, nil
	}
	offset, length := entry(b.buffers, i)
	if offset < 0 || length < 0 || length > b.body.Size()-offset {
		return nil, errCut
	}
	stored := io.NewSectionReader(b.body, offset, length)
	size := int64(notCompressed)
	if b.compressed {
		var prefix [8]byte
		if _, err := io.ReadFull(stored, prefix[:]); err != nil {
			return nil, errCut
		}
		size, length = int64(le.Uint64(prefix[:])), length-8
	}
	switch {
	case size == notCompressed && need <= length:
		return b.memory.read(stored, need)
	case need <= size:
		return b.memory.expand(b.codec, stored, length, size, need)
	}
	return nil, fmt.Errorf("a buffer is shorter than the %d bytes that its rows need", need)
}
