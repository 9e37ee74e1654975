package eval

import (
	"cmp"
	"fmt"
	"math"

	"github.com/onekingshogi/oneking/rules"
)

// FloatNetwork is a network before quantisation. In each view, a hidden unit is
// its Bias plus its weight in each active row, clamped to [0, 1] and squared.
// The score is NetScale times the sum of OutBias, Out[0] times the units of
// views 0 and 1, and Out[1] times those of views 2 and 3.
type FloatNetwork struct {
	Rows    [][NetWidth]float32 // NetInputs of them
	Bias    [NetWidth]float32
	Out     [2][NetWidth]float32
	OutBias float32

	// More holds the units after the first NetWidth.
	More []FloatTile
	// Width is the number of units, if the last tile is not full. The rest of that
	// tile is ignored. Zero means that every unit counts.
	Width int
}

// FloatTile is NetWidth further units of a [FloatNetwork].
type FloatTile struct {
	Rows [][NetWidth]float32
	Bias [NetWidth]float32
	Out  [2][NetWidth]float32
}

// at returns one weight, by the numbers that a quantised network uses.
func (f *FloatNetwork) at(row, unit int) *float32 {
	rows, bias, out := f.Rows, &f.Bias, &f.Out
	if unit >= NetWidth {
		t := &f.More[unit/NetWidth-1]
		rows, bias, out = t.Rows, &t.Bias, &t.Out
	}
	switch unit %= NetWidth; {
	case row < biasRow:
		return &rows[row][unit]
	case row == biasRow:
		return &bias[unit]
	}
	return &out[row-outRow][unit]
}

// NewNetwork quantises a network, and records it as trained under r.
func NewNetwork(f FloatNetwork, r rules.Rules) (*Weights, error) {
	tiles := 1 + len(f.More)
	width := cmp.Or(f.Width, tiles*NetWidth)
	if width < NetMinWidth || width > NetMaxWidth || numTiles(width) != tiles {
		return nil, fmt.Errorf("a network of %d units in %d tiles: it needs %d to %d units, in tiles of %d", width, tiles, NetMinWidth, NetMaxWidth, NetWidth)
	}
	for _, t := range append([]FloatTile{{Rows: f.Rows}}, f.More...) {
		if len(t.Rows) != NetInputs {
			return nil, fmt.Errorf("a network of %d rows, for %d inputs", len(t.Rows), NetInputs)
		}
	}
	var err error
	quantise := func(weight float32, scale float64) int16 {
		rounded := math.Round(float64(weight) * scale)
		if math.IsNaN(rounded) || math.Abs(rounded) > math.Round(NetMaxWeight*scale) {
			err = fmt.Errorf("a weight of the network is %g, beyond ±%g", weight, NetMaxWeight)
		}
		return int16(rounded)
	}
	n := newNetwork(width, quantise(f.OutBias, outBiasOne), func(row, unit int) int16 { return quantise(*f.at(row, unit), scaleOf(row)) })
	if err != nil {
		return nil, err
	}
	return &Weights{name: "new weights", rules: &r, network: n}, nil
}

// Float returns a network's weights as floats. For linear weights, Rows is nil.
func (w *Weights) Float() FloatNetwork {
	if w.network == nil {
		return FloatNetwork{}
	}
	f := emptyFloatNetwork(w.network.width)
	f.OutBias = float32(float64(w.network.outBias) / outBiasOne)
	w.network.eachWeight(func(row, unit int, weight *int16) { *f.at(row, unit) = float32(float64(*weight) / scaleOf(row)) })
	return f
}

func emptyFloatNetwork(width int) FloatNetwork {
	f := FloatNetwork{Rows: make([][NetWidth]float32, NetInputs)}
	for range numTiles(width) - 1 {
		f.More = append(f.More, FloatTile{Rows: make([][NetWidth]float32, NetInputs)})
	}
	if width%NetWidth != 0 {
		f.Width = width
	}
	return f
}
