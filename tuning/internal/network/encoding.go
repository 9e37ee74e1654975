package network

import (
	"slices"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// groupSize is how many neighbouring positions are stored and trained together. They
// share most of their inputs, which are then stored and summed only once.
const groupSize = 4

// Encoding stores a block's positions in groups, with or without attack inputs. A position's codes
// are a header and its own inputs. The header's lowest bit is the side to move. In a group's
// first position, its other bits count the shared inputs, which come before the position's own.
func Encoding(attacks bool) sample.Encoding {
	// Inputs are in Sente's view, so that a move changes few of them.
	encode := func(dst []uint16, p *rules.Position) []uint16 {
		return append(eval.AppendInputs(append(dst, uint16(p.Side())), p, attacks), biasRow)
	}
	return sample.Encoding{New: func() sample.Encoder { return encode }, Finish: shareInputs}
}

// shareInputs moves the inputs that all of a group have to its first position.
func shareInputs(b *sample.Block) {
	var holders inputHolders // all zero between groups
	var buffers [groupSize][]uint16
	b.Rewrite(groupSize, func(group [][]uint16) {
		for i, codes := range group {
			for _, input := range codes[1:] {
				holders[input] |= 1 << i
			}
		}
		for i, codes := range group {
			out := append(buffers[i][:0], codes[0])
			if i == 0 {
				out = holders.appendShared(out, codes[1:], len(group))
				out[0] |= uint16(len(out)-1) << 1
			}
			buffers[i] = holders.appendOwn(out, codes[1:], i)
		}
		for i := range group {
			group[i] = buffers[i]
			for _, input := range group[i][1:] {
				holders[input] = 0
			}
		}
	})
}

// inputHolders has a byte for each input. Bit i says that position i of a group has the input,
// and bit groupSize+i that it has it among the shared ones. Only one of a repeated input is shared.
// The methods are branchless, since the branches would be unpredictable.
type inputHolders [numInputs]uint8

// appendShared appends those of the first position's inputs that all the positions have.
func (h *inputHolders) appendShared(dst, inputs []uint16, positions int) []uint16 {
	n, all := len(dst), uint8(1)<<positions-1
	dst = slices.Grow(dst, len(inputs))[:n+len(inputs)]
	for _, input := range inputs {
		shared := uint8((uint32(h[input]^all) - 1) >> 31)
		h[input] |= all << groupSize & -shared
		dst[n] = input
		n += int(shared)
	}
	return dst[:n]
}

// appendOwn appends those of a position's inputs that are not shared.
func (h *inputHolders) appendOwn(dst, inputs []uint16, position int) []uint16 {
	n, bit := len(dst), (groupSize+position)&7
	dst = slices.Grow(dst, len(inputs))[:n+len(inputs)]
	for _, input := range inputs {
		dst[n] = input
		n += int(^h[input] >> bit & 1)
		h[input] &^= 1 << bit
	}
	return dst[:n]
}
