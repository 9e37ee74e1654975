package linear

import (
	"math/bits"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// A code packs a feature and a multiple into 16 bits, half the size of a term.
// The inner loops then index a table by code and multiply nothing. Other counts
// take several codes.
const (
	featureBits = 13
	featureMask = 1<<featureBits - 1

	_ = uint(1<<featureBits - eval.NumFeatures) // every feature must fit
)

var multiples = [...]float64{1, -1, 2, -2, 4, -4, 8, -8}

// codeTable holds a number for each code. Indexing it needs no bounds check.
type codeTable [1 << 16]float64

// NewEncoder returns a function that appends a position's codes. It is not safe
// for concurrent use.
func NewEncoder() sample.Encoder {
	var terms []eval.Term
	return func(dst []uint16, p *rules.Position) []uint16 {
		terms = eval.AppendTerms(terms[:0], p)
		for _, t := range terms {
			dst = appendCodes(dst, t.Feature, int(t.Count))
		}
		return dst
	}
}

func appendCodes(dst []uint16, feature uint16, count int) []uint16 {
	sign := 0
	if count < 0 {
		sign, count = 1, -count
	}
	for count > 0 {
		power := min(bits.Len(uint(count))-1, len(multiples)/2-1)
		dst = append(dst, uint16(2*power+sign)<<featureBits|feature)
		count -= 1 << power
	}
	return dst
}

// expand sets each code's entry to its multiple of its feature's weight.
func (t *codeTable) expand(weights []float64) {
	for slot, multiple := range multiples {
		row := t[slot<<featureBits:][:len(weights)]
		for i, w := range weights {
			row[i] = multiple * w
		}
	}
}

// reduce is the transpose of expand: it adds the entries to their features'
// sums, and clears the table.
func (t *codeTable) reduce(sums []float64) {
	for slot, multiple := range multiples {
		row := t[slot<<featureBits:][:len(sums)]
		for i, g := range row {
			sums[i] += multiple * g
		}
		clear(row)
	}
}

// sum adds up the entries of codes, in four chains so that the additions overlap.
func (t *codeTable) sum(codes []uint16) float64 {
	var a, b, c, d float64
	for ; len(codes) >= 4; codes = codes[4:] {
		a += t[codes[0]]
		b += t[codes[1]]
		c += t[codes[2]]
		d += t[codes[3]]
	}
	for _, code := range codes {
		a += t[code]
	}
	return a + b + c + d
}

// add adds x to the entry of each code.
func (t *codeTable) add(codes []uint16, x float64) {
	for ; len(codes) >= 4; codes = codes[4:] {
		t[codes[0]] += x
		t[codes[1]] += x
		t[codes[2]] += x
		t[codes[3]] += x
	}
	for _, code := range codes {
		t[code] += x
	}
}
