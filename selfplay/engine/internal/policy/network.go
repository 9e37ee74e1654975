package policy

import (
	_ "embed"
	"encoding/binary"
	"sync"

	"github.com/onekingshogi/oneking/rules"
)

const (
	// Units is the number of hidden units. Each is the sum of its weights for the
	// active inputs, or 0 if that is negative. The logit is the first half of
	// the units less the second half.
	Units = 16
	// Scale is the integer that stands for 1, in weights and in logits.
	Scale = 256
	// MaxWeight bounds the weights, so that a unit fits 15 bits and a sign.
	MaxWeight = (1<<15 - 1) / (len(Node{}.inputs) + len(MoveInputs{}))
)

// Weights holds each input's weight in each unit. A file holds them little-endian.
type Weights [NumInputs][Units]int16

// row holds a 16-bit lane for each unit, four to a word, so that plain Go adds four at once.
type row struct{ a, b, c, d uint64 }

const signBits = 0x8000_8000_8000_8000

// Network holds the weights as rows. It is padded, so that a masked input indexes it unchecked.
type Network [1 << 13]row

// NewNetwork prepares weights for use. They must be within ±MaxWeight.
func NewNetwork(w *Weights) *Network {
	n := new(Network)
	for input := range w {
		var words [4]uint64
		for unit, weight := range w[input] {
			// A negative lane borrows from the next. That is repaid once signBits is added.
			words[unit/4] += uint64(weight) << (unit % 4 * 16)
		}
		n[input] = row{words[0], words[1], words[2], words[3]}
	}
	return n
}

//go:embed shipped.bin
var shippedFile []byte

// Shipped returns the network that the engine plays with.
var Shipped = sync.OnceValue(func() *Network { return NewNetwork(shippedWeights()) })

func shippedWeights() *Weights {
	w := new(Weights)
	_, _ = binary.Decode(shippedFile, binary.LittleEndian, w) // a test checks the file's size
	return w
}

// addGo and logitGo are the portable twins of add and logit.
func (n *Network) addGo(r row, inputs []uint16) row {
	for _, input := range inputs {
		w := &n[uint(input)%uint(len(n))]
		r = row{r.a + w.a, r.b + w.b, r.c + w.c, r.d + w.d}
	}
	return r
}

func (n *Network) logitGo(sums *row, inputs *MoveInputs) int {
	r := n.addGo(*sums, inputs[:])
	return sumOfUnits(r.a, r.b) - sumOfUnits(r.c, r.d)
}

// Load does what Describe does, and prepares for Logit.
func (n *Node) Load(network *Network, p *rules.Position, maps *rules.AttackMaps, s Situation) {
	n.network, n.sums = network, row{signBits, signBits, signBits, signBits}
	add(network, &n.sums, n.Describe(p, maps, s))
}

// Logit returns Scale times the log-odds that a legal move scores above alpha.
func (n *Node) Logit(m rules.Move) int {
	n.Inputs(m, &n.move)
	return logit(n.network, &n.sums, &n.move)
}

// sumOfUnits adds those lanes of two words that are above zero, which is a set sign bit.
func sumOfUnits(a, b uint64) int {
	const evenLanes = 0x0000_FFFF_0000_FFFF
	signsA, signsB := a&signBits, b&signBits
	lanes := a&(signsA-signsA>>15) + b&(signsB-signsB>>15)
	halves := lanes&evenLanes + lanes>>16&evenLanes
	return int(uint32(halves + halves>>32))
}
