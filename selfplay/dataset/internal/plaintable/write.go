package plaintable

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/onekingshogi/oneking/internal/arrowio"
)

// A Column is a column for Write. See dataset.Column, which must have the same fields.
type Column struct {
	Name   string
	Values any
	Valid  []bool
}

// Write writes columns of equal length as a zstd-compressed Arrow IPC file.
func Write(w io.Writer, columns ...Column) error {
	file := arrowio.NewWriter(w)
	if err := WriteBatch(file, columns...); err != nil {
		return err
	}
	return file.Close()
}

// WriteBatch adds columns of equal length to a file.
func WriteBatch(file *arrowio.Writer, columns ...Column) error {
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
	return file.Write(batch...)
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
