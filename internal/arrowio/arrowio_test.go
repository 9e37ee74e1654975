package arrowio

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// touch reads every value of every column that can be read.
func touch(data []byte) {
	r, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return
	}
	for _, field := range r.Fields()[:min(len(r.Fields()), 16)] {
		_ = r.Batches([]string{field.Name}, func(rows int, columns []Column) error {
			for row := range min(rows, 1<<12) {
				switch c := &columns[0]; {
				case c.Null(row):
				case c.Kind == Text:
					c.Bytes(row)
				case c.Kind == Float:
					c.Float(row)
				default:
					c.Int(row)
				}
			}
			return nil
		})
	}
}

// FuzzReader checks that no input makes the reader panic, nor any column that it accepted.
func FuzzReader(f *testing.F) {
	paths, _ := filepath.Glob("../../selfplay/dataset/plaintable/testdata/*.arrow")
	if len(paths) == 0 {
		f.Fatal("no seeds")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(_ *testing.T, data []byte) { touch(data) })
}

func TestBuffersBeyondWhatIsTrustedGrow(t *testing.T) {
	const rows = 3
	var texts Texts
	for row := range rows {
		texts.Add(strings.Repeat(string(rune('a'+row)), trusted/2))
	}
	var file bytes.Buffer
	w := NewWriter(&file)
	if err := w.Write(Values{Name: "text", Data: &texts}, Values{Name: "n", Data: []int8{-1, 0, 1}}); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	r, err := Open(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	var got []byte
	err = r.Batches([]string{"n", "text"}, func(rows int, c []Column) error {
		for row := range rows {
			if got = append(got, c[1].Bytes(row)...); c[0].Int(row) != int64(row-1) {
				t.Errorf("row %d holds %d", row, c[0].Int(row))
			}
		}
		return nil
	})
	if err != nil || !bytes.Equal(got, texts.Data) {
		t.Errorf("read %d of %d bytes: %v", len(got), len(texts.Data), err)
	}
}
