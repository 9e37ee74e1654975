package arrowio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

// Arrow's numbers for messages.
const (
	messageSchema     = 1
	messageDictionary = 2
	messageBatch      = 3
)

const (
	magic        = "ARROW1"
	continuation = 0xFFFFFFFF
	blockSize    = 24 // a footer's entry for a message, which starts with its offset
	maxMetadata  = 64 << 20
	metadataV5   = 4 // the version that Arrow 1.0 introduced

	oldCompressionKey = "ARROW:experimental_compression" // of Arrow 0.17, in a batch's metadata
)

// Errors for files of other formats.
var (
	ErrNotArrow  = errors.New("it is not an Arrow IPC file")
	ErrParquet   = errors.New("it is a Parquet file")
	ErrOld       = errors.New("it is in a form from before Arrow 1.0")
	ErrBigEndian = errors.New("its numbers are big-endian")
)

var (
	errCut      = errors.New("it is cut short, or states a length beyond its end")
	errMetadata = errors.New("its metadata is unreadable")
)

// A Reader reads a table in the file form or the stream form.
type Reader struct {
	source *io.SectionReader
	fields []Field
	stream int64  // where a stream goes on after its schema; 0 for a file
	blocks []byte // a file's dictionaries, then its batches
}

type message struct {
	kind   int64 // 0 at the end of a stream
	header object
	body   *io.SectionReader
	end    int64
}

// Open reads the schema of a table of size bytes.
func Open(source io.ReaderAt, size int64) (*Reader, error) {
	r := &Reader{source: io.NewSectionReader(source, 0, size)}
	head, err := r.read(0, min(size, 8))
	switch {
	case err != nil:
	case bytes.HasPrefix(head, []byte(magic)):
		err = r.openFile()
	case bytes.HasPrefix(head, []byte("PAR1")):
		err = ErrParquet
	case len(head) == 8 && le.Uint32(head) == continuation:
		err = r.openStream()
	case bytes.HasPrefix(head, []byte("FEA1")), r.isOldMessage(0):
		err = ErrOld
	default:
		err = ErrNotArrow
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Reader) openFile() error {
	end := r.source.Size() - int64(4+len(magic))
	tail, err := r.read(end, int64(4+len(magic)))
	if err != nil || string(tail[4:]) != magic {
		return errCut
	}
	size := int64(le.Uint32(tail))
	data, err := r.read(end-size, size)
	if err != nil {
		return err
	}
	footer := (&flatbuffer{data: data}).root()
	r.blocks = slices.Concat(footer.vector(2, blockSize), footer.vector(3, blockSize))
	r.fields, err = parseSchema(footer.child(1))
	return err
}

func (r *Reader) openStream() error {
	m, err := r.message(0)
	if err != nil {
		return err
	}
	if m.kind != messageSchema {
		return errMetadata
	}
	r.stream = m.end
	r.fields, err = parseSchema(m.header)
	return err
}

// Fields returns the table's columns.
func (r *Reader) Fields() []Field { return r.fields }

func (r *Reader) read(at, size int64) ([]byte, error) {
	if at < 0 || size > maxMetadata || at > r.source.Size()-size {
		return nil, errCut
	}
	data := make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(r.source, at, size), data)
	return data, err
}

func (r *Reader) message(at int64) (message, error) {
	prefix, err := r.read(at, 8)
	if err != nil {
		return message{}, err
	}
	if le.Uint32(prefix) != continuation {
		if r.isOldMessage(at) {
			return message{}, ErrOld
		}
		return message{}, errMetadata
	}
	size := int64(le.Uint32(prefix[4:]))
	if size == 0 {
		return message{end: at + 8}, nil
	}
	data, err := r.read(at+8, size)
	if err != nil {
		return message{}, err
	}
	root := (&flatbuffer{data: data}).root()
	m := message{kind: root.number(1, 1), header: root.child(2)}
	start, length := at+8+size, root.number(3, 8)
	if root.broken || m.kind == 0 {
		return message{}, errMetadata
	}
	if root.number(0, 2) < metadataV5 && m.kind != messageSchema && bytes.Contains(data, []byte(oldCompressionKey)) {
		return message{}, ErrOld
	}
	if length < 0 || length > r.source.Size()-start {
		return message{}, errCut
	}
	m.body, m.end = io.NewSectionReader(r.source, start, length), start+length
	return m, nil
}

// isOldMessage reports whether a message begins at that place with its length alone, as
// before Arrow 0.15.
func (r *Reader) isOldMessage(at int64) bool {
	prefix, err := r.read(at, 4)
	if err != nil {
		return false
	}
	data, err := r.read(at+4, int64(le.Uint32(prefix)))
	if err != nil {
		return false
	}
	root := (&flatbuffer{data: data}).root()
	kind := root.number(1, 1)
	return kind >= messageSchema && kind <= messageBatch && root.number(0, 2) <= metadataV5 && root.child(2).present() && !root.broken
}

// messages calls each for what follows the schema. Arrow lets a stream end without its
// end mark, so one that was cut between two batches passes for whole.
func (r *Reader) messages(each func(message) error) error {
	for block := range slices.Chunk(r.blocks, blockSize) {
		m, err := r.message(int64(le.Uint64(block)))
		if err == nil {
			err = each(m)
		}
		if err != nil {
			return err
		}
	}
	for at := r.stream; at != 0 && at < r.source.Size(); {
		m, err := r.message(at)
		if err != nil {
			return err
		}
		if m.kind == 0 {
			if m.end != r.source.Size() {
				return errors.New("it goes on after its end mark")
			}
			break
		}
		if err := each(m); err != nil {
			return err
		}
		at = m.end
	}
	return nil
}

// Batches calls each with the named columns of every batch, and decompresses no
// others. They are valid only during the call. An error from the callback stops the read and is returned.
func (r *Reader) Batches(names []string, each func(rows int, columns []Column) error) error {
	fields, err := r.find(names)
	if err != nil {
		return err
	}
	memory := arenas.Get().(*arena)
	defer memory.release()
	dictionaries := make([]dictionary, len(fields))
	columns := make([]Column, len(fields))
	return r.messages(func(m message) error {
		if m.kind == messageDictionary {
			return readDictionary(m, fields, dictionaries)
		}
		if m.kind != messageBatch {
			return errMetadata
		}
		memory.reset()
		b, err := newBatch(m.header, m.body, memory)
		if err != nil {
			return err
		}
		for i, field := range fields {
			if columns[i], err = b.field(field, &dictionaries[i]); err != nil {
				return fmt.Errorf("column %s: %w", field.Name, err)
			}
		}
		return each(b.rows, columns)
	})
}

func (r *Reader) find(names []string) ([]Field, error) {
	fields := make([]Field, len(names))
	for i, name := range names {
		at := slices.IndexFunc(r.fields, func(f Field) bool { return f.Name == name })
		if at < 0 {
			return nil, fmt.Errorf("it has no column %s", name)
		}
		fields[i] = r.fields[at]
	}
	return fields, nil
}
