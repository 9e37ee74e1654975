package plaintable

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/onekingshogi/oneking/internal/arrowio"
)

// A Column is a column to write.
type Column struct {
	Name string
	// Values is a slice of string, bool, float64, int, or int8 to int64. A NaN is written as null.
	Values any
	// Valid is false where a row is null. Nil means that none is.
	Valid []bool
}

// Write writes one or more columns of equal length as a zstd-compressed Arrow IPC file.
func Write(w io.Writer, columns ...Column) error {
	table := NewWriter(w)
	if err := table.Write(columns...); err != nil {
		return err
	}
	return table.Close()
}

// A Writer writes a table a batch of rows at a time.
type Writer struct{ file *arrowio.Writer }

// NewWriter returns a Writer to w.
func NewWriter(w io.Writer) *Writer { return &Writer{arrowio.NewWriter(w)} }

// Close ends the file, which must have a batch.
func (w *Writer) Close() error { return w.file.Close() }

// Write adds a batch. Every batch must have the columns of the first.
func (w *Writer) Write(columns ...Column) error {
	if len(columns) == 0 {
		return errors.New("a table needs a column")
	}
	batch := make([]arrowio.Values, len(columns))
	for i, c := range columns {
		var err error
		if batch[i], err = c.convert(); err != nil {
			return err
		}
	}
	return w.file.Write(batch...)
}

func (c Column) convert() (arrowio.Values, error) {
	v := arrowio.Values{Name: c.Name, Data: c.Values, Valid: c.Valid}
	switch values := c.Values.(type) {
	case []string:
		texts := new(arrowio.Texts)
		for _, s := range values {
			texts.Add(s)
		}
		if len(texts.Data) > math.MaxInt32 {
			return v, fmt.Errorf("column %s is beyond Arrow's limit of 2 GiB", c.Name)
		}
		v.Data = texts
	case []int:
		wide := make([]int64, len(values))
		for i, n := range values {
			wide[i] = int64(n)
		}
		v.Data = wide
	case []float64:
		if c.Valid == nil || len(c.Valid) == len(values) { // the writer refuses any other
			v.Valid = make([]bool, len(values))
			for i, x := range values {
				v.Valid[i] = !math.IsNaN(x) && (c.Valid == nil || c.Valid[i])
			}
		}
	}
	return v, nil
}
