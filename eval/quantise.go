package eval

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/onekingshogi/oneking/rules"
)

// Network is a network in floating point, as a trainer sees it. In each of a position's
// four views, a unit's activation is its Bias plus its weight for each active input,
// clamped to [0, 1] and squared. The score is NetScale times the sum of OutBias, of each
// activation times its output weight, and of NetLayerGain times the same for the second layer.
type Network struct {
	Units   []Unit
	OutBias float32
	Layer   [NetLayerUnits]LayerUnit
	// Attacks says that it has attack inputs and a second layer. If not, that layer
	// and the weights from NetBasicInputs on are ignored.
	Attacks bool
	// Origin says how it was made, in any form. Its file keeps that, but its hash leaves it out.
	Origin string
}

// Inputs returns the number of the network's input rows.
func (f *Network) Inputs() int { return numInputs(f.Attacks) }

// Parameters returns the number of its weights and biases.
func (f *Network) Parameters() int { return numWeights(len(f.Units), f.Attacks) }

// lastWeights lists the weights that belong to no Unit, as network.lastWeights does.
func (f *Network) lastWeights() []*float32 {
	weights := []*float32{&f.OutBias}
	for i := range f.Layer {
		weights = append(weights, &f.Layer[i].Bias, &f.Layer[i].Out)
	}
	return weights
}

// AddAttacks gives the network attack inputs and a second layer, if it has none, and leaves its values as they are.
// The rows of the King's neighbours pass their weights on. All other new weights are zero.
func (f *Network) AddAttacks() {
	if f.Attacks {
		return
	}
	f.Attacks, f.Layer = true, [NetLayerUnits]LayerUnit{}
	for i := range f.Units {
		in := &f.Units[i].In
		clear(in[areaRows:])
		for row := areaRows; row < threatRows; row++ {
			if neighbour, ok := neighbourRowOf(row); ok {
				in[row] = in[neighbour]
			}
		}
		clear(in[neighbourRows:escapeRows])
	}
}

// Widen splits the network's units until it has width of them, and leaves its values as they are. The
// copies of a unit share out its output weights, unevenly so that training draws them apart. New
// units without output weights would not do: beside trained ones they add only noise, and die.
func (f *Network) Widen(width int, seed uint64) {
	const unevenness = 0.1
	rng, old := rand.New(rand.NewPCG(seed, 1)), len(f.Units)
	end := layerRow
	if f.Attacks {
		end = numRows
	}
	for next := old; next < width; next++ {
		f.Units = append(f.Units, f.Units[next%old])
		whole, part, shares := &f.Units[next%old], &f.Units[next], float64(2+(width-1-next)/old)
		for row := outRow; row < end; row++ {
			share := float64(*whole.weight(row))/shares + unevenness*(2*rng.Float64()-1)
			*part.weight(row) = float32(math.Round(share*scaleOf(row)) / scaleOf(row))
			*whole.weight(row) -= *part.weight(row)
		}
	}
}

// Unit is one hidden unit of a [Network].
type Unit struct {
	In   [NetInputs]float32
	Bias float32
	// Out holds the output weights for the mover's two views, and for the opponent's.
	Out [2]float32
	// Layer holds the same two weights for each unit of the second layer.
	Layer [NetLayerUnits][2]float32
}

// weight returns the unit's weight in a row of a quantised network.
func (u *Unit) weight(row int) *float32 {
	switch {
	case row < biasRow:
		return &u.In[row]
	case row == biasRow:
		return &u.Bias
	case row < layerRow:
		return &u.Out[row-outRow]
	}
	return &u.Layer[(row-layerRow)/2][(row-layerRow)%2]
}

// scaleOf returns the integer that stands for 1 in a row.
func scaleOf(row int) float64 {
	switch {
	case row < outRow:
		return rowOne
	case row < layerRow:
		return outOne
	}
	return layerOne
}

// maxQuantised returns the integer that stands for NetMaxWeight.
func maxQuantised(scale float64) float64 { return math.Round(NetMaxWeight * scale) }

func rangeError(weight float32) error {
	return fmt.Errorf("a weight of the network is %g, beyond ±%g", weight, NetMaxWeight)
}

// Quantise rounds the network to weights that the engine plays, and records them as trained under r.
func (f Network) Quantise(r rules.Rules) (*Weights, error) {
	if len(f.Units) < NetMinWidth || len(f.Units) > NetMaxWidth {
		return nil, fmt.Errorf("a network of %d units: it needs %d to %d", len(f.Units), NetMinWidth, NetMaxWidth)
	}
	err := checkOrigin(f.Origin)
	quantise := func(weight float32, scale float64) int16 {
		rounded := math.Round(float64(weight) * scale)
		if math.IsNaN(rounded) || math.Abs(rounded) > maxQuantised(scale) {
			err = rangeError(weight)
		}
		return int16(rounded)
	}
	n := newNetwork(len(f.Units), f.Attacks, func(row, unit int) int16 {
		return quantise(*f.Units[unit].weight(row), scaleOf(row))
	})
	for i, weight := range n.lastWeights() {
		*weight = quantise(*f.lastWeights()[i], outBiasOne)
	}
	if err != nil {
		return nil, err
	}
	return &Weights{name: "new weights", rules: &r, network: n, origin: f.Origin}, nil
}

// Network returns a network's weights in floating point. For linear weights it has no units.
func (w *Weights) Network() Network {
	if w.network == nil {
		return Network{}
	}
	f := Network{Units: make([]Unit, w.network.width), Attacks: w.network.attacks, Origin: w.origin}
	for i, weight := range w.network.lastWeights() {
		*f.lastWeights()[i] = float32(float64(*weight) / outBiasOne)
	}
	w.network.eachWeight(func(row, unit int, weight *int16) {
		*f.Units[unit].weight(row) = float32(float64(*weight) / scaleOf(row))
	})
	return f
}
