package eval

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/onekingshogi/oneking/rules"
)

// A network file is a header, its notes, the parameters as little-endian 16-bit integers,
// and the SHA-256 of all that. In version 1 the notes are the rules' name, padded with
// zeros. In version 2 they are that name and then the origin, each after its length.
const (
	networkMagic   = "ONEKINGN"
	networkVersion = 2
	paddedNameSize = 44
)

type networkHeader struct {
	Magic                  [8]byte
	Version, Inputs, Width uint32
}

// encodeNetwork writes version 1 whenever that can hold the network, so that its hash stays.
func encodeNetwork(w *Weights, origin string) []byte {
	n, name := w.network, w.rules.String()
	header := networkHeader{[8]byte([]byte(networkMagic)), networkVersion, uint32(numInputs(n.attacks)), uint32(n.width)}
	var notes []byte
	if !n.attacks && origin == "" && len(name) <= paddedNameSize {
		header.Version, notes = 1, make([]byte, paddedNameSize)
		copy(notes, name)
	} else {
		for _, note := range []string{name, origin} {
			notes = append(binary.LittleEndian.AppendUint32(notes, uint32(len(note))), note...)
		}
	}
	data, _ := binary.Append(nil, binary.LittleEndian, &header) // types of fixed size cannot fail
	data = append(data, notes...)
	n.eachWeight(func(_, _ int, weight *int16) { data = binary.LittleEndian.AppendUint16(data, uint16(*weight)) })
	for _, weight := range n.lastWeights() {
		data = binary.LittleEndian.AppendUint16(data, uint16(*weight))
	}
	sum := sha256.Sum256(data)
	return append(data, sum[:]...)
}

// networkFile is a file cut into its parts.
type networkFile struct {
	networkHeader
	rules, origin, parameters []byte
}

// cut reads a file without its checksum. It reports false if that ends before the parameters.
func (f *networkFile) cut(data []byte) bool {
	size, err := binary.Decode(data, binary.LittleEndian, &f.networkHeader)
	if data = data[size:]; err != nil || f.Version == 1 && len(data) < paddedNameSize {
		return false
	}
	if f.Version == 1 {
		f.rules, f.parameters = bytes.TrimRight(data[:paddedNameSize], "\x00"), data[paddedNameSize:]
		return true
	}
	for _, note := range []*[]byte{&f.rules, &f.origin} {
		if len(data) < 4 || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-4) {
			return false
		}
		end := 4 + int(binary.LittleEndian.Uint32(data))
		*note, data = data[4:end], data[end:]
	}
	f.parameters = data
	return true
}

func (f *networkFile) attacks() bool { return f.Version > 1 && f.Inputs == NetInputs }

// check cuts a file, and returns what is wrong with its checksum, version or shape.
func (f *networkFile) check(data []byte) error {
	end := max(len(data)-sha256.Size, 0)
	whole, sum := f.cut(data[:end]), sha256.Sum256(data[:end])
	sound := bytes.Equal(sum[:], data[end:])
	missing := 2*numWeights(int(min(f.Width, NetMaxWidth)), f.attacks()) - len(f.parameters)
	switch newer := f.Version > networkVersion; {
	case !sound && newer:
		return fmt.Errorf("it is damaged, or %w", versionError(f.Version, true, networkVersion))
	case sound && (newer || f.Version == 0):
		return versionError(f.Version, newer, networkVersion)
	case !whole:
		return errors.New("the network is cut short within its header")
	case !sound && missing > 0:
		return fmt.Errorf("the network is cut short: it has %d bytes of %d", len(data), len(data)+missing)
	case !sound:
		return errors.New("the network is damaged: its checksum does not match")
	case int(f.Inputs) != numInputs(f.attacks()) || f.Width < NetMinWidth || f.Width > NetMaxWidth || missing != 0:
		return fmt.Errorf("a network of %d by %d in %d bytes, but this build plays %d or, from version 2, %d by %d to %d, at two bytes a weight",
			f.Inputs, f.Width, len(data), NetBasicInputs, NetInputs, NetMinWidth, NetMaxWidth)
	}
	return nil
}

func parseNetwork(data []byte) (*Weights, error) {
	var f networkFile
	if err := f.check(data); err != nil {
		return nil, err
	}
	r, err := rules.ParseRules(string(f.rules))
	if err != nil {
		return nil, err
	}
	next := func(scale float64) int16 {
		weight := int16(binary.LittleEndian.Uint16(f.parameters))
		if f.parameters = f.parameters[2:]; math.Abs(float64(weight)) > maxQuantised(scale) {
			err = rangeError(float32(float64(weight) / scale))
		}
		return weight
	}
	n := newNetwork(int(f.Width), f.attacks(), func(row, _ int) int16 { return next(scaleOf(row)) })
	for _, weight := range n.lastWeights() {
		*weight = next(outBiasOne)
	}
	if err != nil {
		return nil, err
	}
	return &Weights{rules: &r, network: n, origin: string(f.origin)}, nil
}
