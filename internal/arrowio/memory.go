package arrowio

import (
	"bytes"
	"fmt"
)

// Encode returns the file of a table that has one batch.
func Encode(columns ...Values) ([]byte, error) {
	var file bytes.Buffer
	w := NewWriter(&file)
	if err := w.Write(columns...); err != nil {
		return nil, err
	}
	err := w.Close()
	return file.Bytes(), err
}

// Want is a column that a table must have.
type Want struct {
	Name     string
	Kind     Kind
	Nullable bool
}

// Decode is Reader.Batches for a table in memory, with its types and nulls checked.
func Decode(file []byte, want []Want, each func(rows int, columns []Column) error) error {
	r, err := Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return err
	}
	names := make([]string, len(want))
	for i, w := range want {
		names[i] = w.Name
	}
	return r.Batches(names, func(rows int, columns []Column) error {
		for i, w := range want {
			if columns[i].Kind != w.Kind || !w.Nullable && columns[i].MayBeNull() {
				return fmt.Errorf("column %s has the wrong type, or nulls", w.Name)
			}
		}
		return each(rows, columns)
	})
}
