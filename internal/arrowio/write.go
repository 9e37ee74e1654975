package arrowio

import (
	"errors"
	"fmt"
	"io"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/ipc"
	"github.com/apache/arrow/go/v15/arrow/memory"
)

// Texts is a column of strings in Arrow's own layout, which needs no
// allocation for each. The zero value is empty.
type Texts struct {
	// Data holds the strings end to end. Append to it, then call End.
	Data    []byte
	offsets []int32
}

// End finishes the string that has been appended to Data.
func (t *Texts) End() {
	if len(t.offsets) == 0 {
		t.offsets = append(t.offsets, 0)
	}
	t.offsets = append(t.offsets, int32(len(t.Data)))
}

// Add appends one string.
func (t *Texts) Add(s string) {
	t.Data = append(t.Data, s...)
	t.End()
}

// Lists is a column of lists of numbers, in Arrow's own layout. The zero value is empty.
type Lists struct {
	// Data holds the lists end to end. Append to it, then call End.
	Data []uint16
	ends []int32
}

// End finishes the list that has been appended to Data.
func (l *Lists) End() { l.ends = append(l.ends, int32(len(l.Data))) }

// Values is one column of a batch to write.
type Values struct {
	Name string
	// Data is *Texts, *Lists, or a slice of bool, int8, uint8, int16, int32, int64, float32 or float64.
	Data any
	// Valid is false where a row is null. Nil means that none is.
	Valid []bool
}

// A Writer writes a zstd-compressed Arrow IPC file. The first batch fixes the columns.
type Writer struct {
	// Metadata, if set before the first batch, goes into the schema.
	Metadata map[string]string

	out  position
	file *ipc.FileWriter
}

// NewWriter returns a Writer to w.
func NewWriter(w io.Writer) *Writer {
	return &Writer{out: position{w: w}}
}

// Write adds a batch of one or more columns, all of one length.
func (w *Writer) Write(columns ...Values) (err error) {
	fields := make([]arrow.Field, len(columns))
	arrays := make([]arrow.Array, len(columns))
	for i, c := range columns {
		if arrays[i], err = c.array(); err != nil {
			return err
		}
		if arrays[i].Len() != arrays[0].Len() {
			return fmt.Errorf("column %s has %d rows, but %s has %d", c.Name, arrays[i].Len(), columns[0].Name, arrays[0].Len())
		}
		fields[i] = arrow.Field{Name: c.Name, Type: arrays[i].DataType(), Nullable: true}
	}
	schema := arrow.NewSchema(fields, new(arrow.MetadataFrom(w.Metadata)))
	if w.file == nil {
		if w.file, err = ipc.NewFileWriter(&w.out, ipc.WithSchema(schema), ipc.WithZstd()); err != nil {
			return err
		}
	}
	return w.file.Write(array.NewRecord(schema, arrays, int64(arrays[0].Len())))
}

// Close ends the file, which must have a batch.
func (w *Writer) Close() error {
	if w.file == nil {
		return errors.New("a table needs a batch")
	}
	return w.file.Close()
}

func (c Values) array() (arrow.Array, error) {
	kind, rows, data := layOut(c.Data)
	if kind == nil {
		return nil, fmt.Errorf("column %s: cannot write %T", c.Name, c.Data)
	}
	if c.Valid != nil && len(c.Valid) != rows {
		return nil, fmt.Errorf("column %s has %d rows, but %d marks of validity", c.Name, rows, len(c.Valid))
	}
	valid, count := pack(c.Valid)
	buffers := []*memory.Buffer{memory.NewBufferBytes(valid)}
	for _, b := range data {
		buffers = append(buffers, memory.NewBufferBytes(b))
	}
	var children []arrow.ArrayData
	if l, ok := c.Data.(*Lists); ok {
		items := []*memory.Buffer{nil, memory.NewBufferBytes(arrow.Uint16Traits.CastToBytes(l.Data))}
		children = append(children, array.NewData(arrow.PrimitiveTypes.Uint16, len(l.Data), items, nil, 0, 0))
	}
	return array.MakeFromData(array.NewData(kind, rows, buffers, children, len(c.Valid)-count, 0)), nil
}

func layOut(data any) (kind arrow.DataType, rows int, buffers [][]byte) {
	types := arrow.PrimitiveTypes
	switch v := data.(type) {
	case *Texts:
		offsets := v.offsets
		if len(offsets) == 0 {
			offsets = []int32{0}
		}
		return arrow.BinaryTypes.String, len(offsets) - 1, [][]byte{arrow.Int32Traits.CastToBytes(offsets), v.Data}
	case *Lists:
		return arrow.ListOf(types.Uint16), len(v.ends), [][]byte{arrow.Int32Traits.CastToBytes(append([]int32{0}, v.ends...))}
	case []float32:
		return types.Float32, len(v), [][]byte{arrow.Float32Traits.CastToBytes(v)}
	case []bool:
		bits, _ := pack(v)
		return arrow.FixedWidthTypes.Boolean, len(v), [][]byte{bits}
	case []uint8:
		return types.Uint8, len(v), [][]byte{v}
	case []int8:
		return types.Int8, len(v), [][]byte{arrow.Int8Traits.CastToBytes(v)}
	case []int16:
		return types.Int16, len(v), [][]byte{arrow.Int16Traits.CastToBytes(v)}
	case []int32:
		return types.Int32, len(v), [][]byte{arrow.Int32Traits.CastToBytes(v)}
	case []int64:
		return types.Int64, len(v), [][]byte{arrow.Int64Traits.CastToBytes(v)}
	case []float64:
		return types.Float64, len(v), [][]byte{arrow.Float64Traits.CastToBytes(v)}
	}
	return nil, 0, nil
}

// pack returns flags as a bitmap, and how many are set.
func pack(flags []bool) (bits []byte, count int) {
	bits = make([]byte, (len(flags)+7)/8)
	for i, set := range flags {
		if set {
			bits[i/8] |= 1 << (i % 8)
			count++
		}
	}
	return bits, count
}

// position makes a seeker of a plain writer: Arrow seeks only to ask where it is.
type position struct {
	w  io.Writer
	at int64
}

func (p *position) Write(b []byte) (int, error) {
	n, err := p.w.Write(b)
	p.at += int64(n)
	return n, err
}

func (p *position) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekCurrent {
		return 0, errors.ErrUnsupported
	}
	return p.at, nil
}
