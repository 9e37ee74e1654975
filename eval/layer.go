package eval

import "github.com/onekingshogi/oneking/eval/internal/vector"

const (
	// NetLayerUnits is the number of units in a network's second layer.
	NetLayerUnits = vector.LayerUnits
	// NetLayerGain multiplies the second layer's output, so that its few weights need not exceed NetMaxWeight.
	NetLayerGain = 4

	// layerOne is the integer that stands for 1 in the second layer's weights.
	layerOne = 200

	// This does not compile if the widest network's second layer could overflow.
	_ = int32(2 * NetMaxWidth * (2*rowOne*rowOne/vector.LayerDivisor + 1) * layerOne * NetMaxWeight)
)

// LayerUnit is a unit of the second layer. Its activation is its Bias, plus the activation of each
// [Unit] in each view times that unit's weight for it, or 0 if that is negative.
type LayerUnit struct{ Bias, Out float32 }

// layer holds each unit's quantised bias and output weight.
type layer [NetLayerUnits]struct{ bias, out int16 }

// output returns what the layer adds to a network's total, in which outputOne stands for 1.
func (l *layer) output(sums *vector.LayerSums) (total int64) {
	const one = rowOne * rowOne * layerOne
	for i := range l {
		sum := int64(sums[i])*vector.LayerDivisor + int64(l[i].bias)*(2*one/outBiasOne)/2
		total += sum &^ (sum >> 63) * int64(l[i].out) // no branch, which max would be
	}
	return total * NetLayerGain / (one * outBiasOne / outputOne)
}
