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

// Encoding stores a block's positions in groups. A position's codes are a header and its
// own inputs. The header's lowest bit is the side to move. In a group's first position,
// its other bits count the shared inputs, which come before the position's own.
var Encoding = sample.Encoding{New: func() sample.Encoder { return encode }, Finish: shareInputs}

// encode appends the side to move, and then the inputs that are active in p. They
// are in Sente's view, so that a move changes few of them.
func encode(dst []uint16, p *rules.Position) []uint16 {
	first := len(dst) + 1
	dst = eval.AppendInputs(append(dst, uint16(p.Side())), p)
	if p.Side() == rules.Gote {
		for i, r := range dst[first:] {
			dst[first+i] = views[r][2]
		}
	}
	return append(dst, biasRow)
}

// shareInputs moves the inputs that all of a group have to its first position.
func shareInputs(b *sample.Block) {
	var counts inputCounts // all zero between groups
	var buffers [groupSize][]uint16
	b.Rewrite(groupSize, func(group [][]uint16) {
		for _, codes := range group {
			for _, input := range codes[1:] {
				counts[input]++
			}
		}
		for i, codes := range group {
			out := append(buffers[i][:0], codes[0])
			if i == 0 {
				out = counts.filter(out, codes[1:], len(group), 1)
				out[0] |= uint16(len(out)-1) << 1
			}
			buffers[i] = counts.filter(out, codes[1:], len(group), 0)
		}
		for i := range group {
			group[i] = buffers[i]
			for _, input := range group[i][1:] {
				counts[input] = 0
			}
		}
	})
}

// inputCounts holds how many of a group's positions have each input.
type inputCounts [numInputs]uint8

// filter appends the inputs that all the positions have if shared is 1, and the others
// if it is 0. It is branchless, since the branch would be unpredictable.
func (c *inputCounts) filter(dst, inputs []uint16, positions int, shared uint32) []uint16 {
	n := uint32(len(dst))
	dst = slices.Grow(dst, len(inputs))[:len(dst)+len(inputs)]
	for _, input := range inputs {
		dst[n] = input
		n += (uint32(c[input])-uint32(positions))>>31 ^ shared
	}
	return dst[:n]
}
