package safetensors

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/onekingshogi/oneking/internal/input"
)

// A file is the length of a JSON header, the header, and the tensors' bytes end to end, little-endian
// and in row-major order. The header holds the tensors by name, and a map of text under metadataKey.
const metadataKey = "__metadata__"

type tensor struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets []int  `json:"data_offsets"`
	data    []byte
}

type file struct {
	tensors  map[string]*tensor
	metadata map[string]string
}

// newTensor takes a slice of float32 or int32.
func newTensor(dtype string, values any, shape ...int) *tensor {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // types of fixed size cannot fail
	return &tensor{Type: dtype, Shape: shape, data: data}
}

func (f file) encode() []byte {
	header, data := map[string]any{metadataKey: f.metadata}, []byte{}
	for _, name := range slices.Sorted(maps.Keys(f.tensors)) {
		t := f.tensors[name]
		t.Offsets = []int{len(data), len(data) + len(t.data)}
		header[name], data = t, append(data, t.data...)
	}
	// Spaces pad the header, so that a reader that maps the file finds the tensors aligned.
	text, _ := json.Marshal(header) // strings and whole numbers always encode
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&7)...)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, data)
}

func decode(data []byte) (f file, err error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return f, errors.New("it is a zip archive, as torch.save and numpy.savez write; use save_file from the safetensors library")
	case len(data) < 9 || data[8] != '{':
		return f, errors.New("it is not a safetensors file")
	case binary.LittleEndian.Uint64(data) > uint64(len(data)-8):
		return f, errors.New("it is cut short within its header")
	}
	end := 8 + binary.LittleEndian.Uint64(data)
	if err := f.decodeHeader(data[8:end]); err != nil {
		return f, fmt.Errorf("its header is damaged: %w", err)
	}
	data = data[end:]
	names := slices.Sorted(maps.Keys(f.tensors))
	slices.SortStableFunc(names, func(a, b string) int { return slices.Compare(f.tensors[a].Offsets, f.tensors[b].Offsets) })
	at := 0
	for _, name := range names {
		t := f.tensors[name]
		if len(t.Offsets) != 2 || t.Offsets[0] != at || t.Offsets[1] < at {
			return f, fmt.Errorf("the tensor %s has the offsets %v, but must begin at %d, where the one before ends", input.Quote(name), t.Offsets, at)
		}
		if t.Offsets[1] > len(data) {
			return f, fmt.Errorf("it is cut short within the tensor %s", input.Quote(name))
		}
		t.data, at = data[at:t.Offsets[1]], t.Offsets[1]
	}
	if at < len(data) {
		return f, fmt.Errorf("it has %d bytes after its last tensor", len(data)-at)
	}
	return f, nil
}

// decodeHeader reads a member at a time, since decoding into a map would miss a name given twice.
func (f *file) decodeHeader(text []byte) error {
	if err := json.Unmarshal(text, new(struct{})); err != nil {
		return err
	}
	f.tensors = map[string]*tensor{}
	decoder, seen := json.NewDecoder(bytes.NewReader(text)), map[string]bool{}
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		key, keyErr := decoder.Token()
		name := fmt.Sprint(key)
		var value any = &f.metadata
		if name != metadataKey {
			f.tensors[name] = new(tensor)
			value = f.tensors[name]
		}
		if err = cmp.Or(keyErr, decoder.Decode(value)); err != nil {
			err = fmt.Errorf("%s: %w", input.Quote(name), err)
		} else if seen[name] {
			err = fmt.Errorf("%s is given twice", input.Quote(name))
		}
		seen[name] = true
	}
	return err
}

// read returns the values of a tensor that must have a shape, and one of two types:
// narrowType, whose values are N, or wideType, whose values are W.
func read[N int32 | float32, W int64 | float64](f file, name, narrowType, wideType string, shape ...int) ([]W, error) {
	t, size := f.tensors[name], 1
	for _, n := range shape {
		size *= n
	}
	switch {
	case t == nil:
		return nil, fmt.Errorf("it lacks the tensor %s", name)
	case !slices.Equal(t.Shape, shape):
		return nil, fmt.Errorf("the tensor %s has the shape %v, but must have %v", name, t.Shape, shape)
	case t.Type != narrowType && t.Type != wideType:
		return nil, fmt.Errorf("the tensor %s has the type %s, but must have %s or %s", name, input.Quote(t.Type), narrowType, wideType)
	}
	narrow, wide := make([]N, size), make([]W, size)
	var into any = wide
	if t.Type == narrowType {
		into = narrow
	}
	if n, err := binary.Decode(t.data, binary.LittleEndian, into); err != nil || n != len(t.data) {
		return nil, fmt.Errorf("the tensor %s has %d bytes, but its shape and type need %d", name, len(t.data), binary.Size(into))
	}
	if t.Type == narrowType {
		for i, v := range narrow {
			wide[i] = W(v)
		}
	}
	return wide, nil
}
