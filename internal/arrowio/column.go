package arrowio

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"sort"

	"github.com/apache/arrow/go/v15/arrow/float16"
)

// A string view holds its text itself, or says where it is.
const (
	viewSize  = 16
	maxInline = 12
)

// A Column is one column of one batch. Methods that return a value need a row
// that is not null, and a Kind that suits them.
type Column struct {
	Kind Kind

	layout
	valid      []byte // a bit a row; nil if all are valid
	values     []byte // numbers, bits, offsets, views, or indices into dictionary
	texts      [][]byte
	dictionary *dictionary
}

// MayBeNull is false if no row can be null.
func (c *Column) MayBeNull() bool {
	return c.kind == Empty || c.valid != nil || c.dictionary != nil
}

// Null reports whether a row has no value.
func (c *Column) Null(row int) bool {
	if c.kind == Empty || c.valid != nil && !bit(c.valid, row) {
		return true
	}
	if c.dictionary != nil {
		c, row = c.lookUp(row)
		return c.Null(row)
	}
	return false
}

// Int returns an Integer, or a Bool as 0 or 1. An unsigned number from 2⁶³ up keeps its bits.
func (c *Column) Int(row int) int64 {
	if c.dictionary != nil {
		c, row = c.lookUp(row)
	}
	if c.kind == Bool {
		return int64(c.values[row/8] >> (row % 8) & 1)
	}
	return c.word(row)
}

// Float returns a Float or an Integer.
func (c *Column) Float(row int) float64 {
	if c.dictionary != nil {
		c, row = c.lookUp(row)
	}
	if c.arrowType == typeDecimal {
		return decimal(c.values[row*c.width:][:c.width], c.scale)
	}
	switch word := c.word(row); {
	case c.kind == Float && c.width == 2:
		return float64(float16.FromBits(uint16(word)).Float32())
	case c.kind == Float && c.width == 4:
		return float64(math.Float32frombits(uint32(word)))
	case c.kind == Float:
		return math.Float64frombits(uint64(word))
	case c.signed:
		return float64(word)
	default:
		return float64(uint64(word))
	}
}

// decimal returns a little-endian, two's-complement integer divided by 10^scale. The
// division is exact, so that 35.00 is a whole number at any scale.
func decimal(stored []byte, scale int) float64 {
	digits := slices.Clone(stored)
	slices.Reverse(digits)
	n := new(big.Int).SetBytes(digits)
	if digits[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(digits))))
	}
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(scale, -scale))), nil)
	if scale < 0 {
		n, power = n.Mul(n, power), big.NewInt(1)
	}
	value, _ := new(big.Rat).SetFrac(n, power).Float64()
	return value
}

// Bytes returns a Text, without copying it.
func (c *Column) Bytes(row int) []byte {
	if c.dictionary != nil {
		c, row = c.lookUp(row)
	}
	if c.width != viewSize {
		return c.texts[0][c.word(row):c.word(row+1)]
	}
	size, buffer, offset := c.view(row)
	if size <= maxInline {
		return c.values[row*viewSize+4:][:size]
	}
	return c.texts[buffer][offset:][:size]
}

func bit(bits []byte, i int) bool { return bits[i/8]>>(i%8)&1 != 0 }

func (c *Column) word(i int) int64 {
	var word uint64
	switch c.width {
	case 1:
		word = uint64(c.values[i])
	case 2:
		word = uint64(le.Uint16(c.values[2*i:]))
	case 4:
		word = uint64(le.Uint32(c.values[4*i:]))
	default:
		return int64(le.Uint64(c.values[8*i:]))
	}
	if c.signed {
		unused := uint(64-8*c.width) & 63
		return int64(word<<unused) >> unused
	}
	return int64(word)
}

func (c *Column) view(row int) (size, buffer, offset int64) {
	v := c.values[row*viewSize:][:viewSize]
	return int64(le.Uint32(v)), int64(le.Uint32(v[8:])), int64(le.Uint32(v[12:]))
}

// A dictionary comes in pieces, since a stream may add to it between batches.
type dictionary struct {
	pieces []Column
	starts []int
	size   int
	memory arena
}

func (c *Column) lookUp(row int) (*Column, int) {
	d, index := c.dictionary, int(c.word(row))
	piece := sort.SearchInts(d.starts, index+1) - 1
	return &d.pieces[piece], index - d.starts[piece]
}

// readDictionary gives a message's values to those of fields that use them.
func readDictionary(m message, fields []Field, dictionaries []dictionary) error {
	id, delta := m.header.number(0, 8), m.header.number(2, 1) != 0
	for i, field := range fields {
		if !field.encoded || field.dictionary != id {
			continue
		}
		d := &dictionaries[i]
		if !delta {
			d.pieces, d.starts, d.size = nil, nil, 0
			d.memory.reset()
		}
		b, err := newBatch(m.header.child(1), m.body, &d.memory)
		if err != nil {
			return err
		}
		piece, err := b.array(field.values, place{})
		if err != nil {
			return fmt.Errorf("the dictionary of column %s: %w", field.Name, err)
		}
		d.pieces, d.starts, d.size = append(d.pieces, piece), append(d.starts, d.size), d.size+b.rows
	}
	return nil
}
