package eval

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/onekingshogi/oneking/rules"
)

// A network file is a header, the parameters as little-endian 16-bit integers,
// and the SHA-256 of all that.
const (
	networkMagic   = "ONEKINGN"
	networkVersion = 1
)

type networkHeader struct {
	Magic                  [8]byte
	Version, Inputs, Width uint32
	Rules                  [44]byte // their name, padded with zeros
}

func encodeNetwork(w *Weights) []byte {
	header := networkHeader{Magic: [8]byte([]byte(networkMagic)), Version: networkVersion, Inputs: NetInputs, Width: uint32(w.Width())}
	copy(header.Rules[:], w.rules.String())
	data, _ := binary.Append(nil, binary.LittleEndian, &header) // types of fixed size cannot fail
	w.network.eachWeight(func(_, _ int, weight *int16) { data = binary.LittleEndian.AppendUint16(data, uint16(*weight)) })
	data = binary.LittleEndian.AppendUint16(data, uint16(w.network.outBias))
	sum := sha256.Sum256(data)
	return append(data, sum[:]...)
}

func parseNetwork(data []byte) (*Weights, error) {
	var header networkHeader
	start, err := binary.Decode(data, binary.LittleEndian, &header)
	end := len(data) - sha256.Size
	if err != nil || end < start {
		return nil, errors.New("the network is cut short within its header")
	}
	width := int(min(header.Width, NetMaxWidth))
	want := start + 2*(numRows*width+1) + sha256.Size
	if sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		switch {
		case header.Version > networkVersion:
			return nil, fmt.Errorf("it is damaged, or %w", versionError(header.Version, true, networkVersion))
		case len(data) < want:
			return nil, fmt.Errorf("the network is cut short: it has %d bytes of %d", len(data), want)
		}
		return nil, errors.New("the network is damaged: its checksum does not match")
	}
	if header.Version != networkVersion {
		return nil, versionError(header.Version, header.Version > networkVersion, networkVersion)
	}
	if header.Inputs != NetInputs || header.Width < NetMinWidth || header.Width > NetMaxWidth || len(data) != want {
		return nil, fmt.Errorf("a network of %d by %d in %d bytes, but this build plays %d by %d to %d, at two bytes a weight",
			header.Inputs, header.Width, len(data), NetInputs, NetMinWidth, NetMaxWidth)
	}
	r, err := rules.ParseRules(string(bytes.TrimRight(header.Rules[:], "\x00")))
	if err != nil {
		return nil, err
	}
	read := func(index int, scale float64) float32 {
		return float32(float64(int16(binary.LittleEndian.Uint16(data[start+2*index:]))) / scale)
	}
	f := Network{Units: make([]Unit, width)}
	for row := range numRows {
		for unit := range width {
			*f.Units[unit].weight(row) = read(row*width+unit, scaleOf(row))
		}
	}
	f.OutBias = read(numRows*width, outBiasOne)
	return f.Quantise(r) // which checks the ranges
}
