package arrowio

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// Arrow's numbers for types.
const (
	typeNull          = 1
	typeInt           = 2
	typeFloat         = 3
	typeBinary        = 4
	typeString        = 5
	typeBool          = 6
	typeDecimal       = 7
	typeStruct        = 13
	typeUnion         = 14
	typeFixedList     = 16
	typeLargeBinary   = 19
	typeLargeString   = 20
	typeRunEnds       = 22
	typeBinaryView    = 23
	typeStringView    = 24
	typeListView      = 25
	typeLargeListView = 26
)

// typeNames is indexed by those numbers.
var typeNames = strings.Fields(`none null integer float binary string boolean decimal date time timestamp interval list struct
	union fixed-size-binary fixed-size-list map duration binary string list run-end-encoded binary string list list`)

// Limits on a schema, far above real use, so that a cycle in a damaged one ends.
const (
	maxFields  = 1 << 16
	maxNesting = 64
	maxName    = 256
	maxDigits  = 76 // of a 256-bit decimal
)

// A Kind says what a column's values are good for.
type Kind int

// The kinds of column. Other cannot be read; Empty has only nulls; Float includes decimals.
const (
	Other Kind = iota
	Empty
	Integer
	Float
	Bool
	Text
)

// A layout says how one array is stored.
type layout struct {
	arrowType int64
	kind      Kind
	width     int // bytes of a number, an offset or a view
	signed    bool
	scale     int // a decimal's digits after the point
}

// A place counts what a batch lists for its arrays, in the order of the schema.
type place struct{ node, buffer, variadic int }

// A Field describes a column.
type Field struct {
	Name string

	values     layout
	encoded    bool // rows are indices into a dictionary
	indices    layout
	dictionary int64
	first      place // not counting the variadic buffers before it
}

// Kind says what the column holds, looking through any dictionary.
func (f Field) Kind() Kind { return f.values.kind }

// Type names the column's Arrow type, for messages.
func (f Field) Type() string {
	if t := f.values.arrowType; t < int64(len(typeNames)) {
		return typeNames[t]
	}
	return "unknown"
}

func parseSchema(schema object) ([]Field, error) {
	if order := schema.number(0, 2); order == 1 {
		return nil, ErrBigEndian
	} else if order != 0 {
		return nil, errMetadata
	}
	var fields []Field
	var next place
	for o := range schema.children(1) {
		name := o.vector(0, 1)
		field := Field{Name: string(name[:min(len(name), maxName)]), values: parseLayout(o.number(2, 1), o.child(3)), first: next}
		if encoding := o.child(4); encoding.present() {
			field.encoded, field.dictionary = true, encoding.number(0, 8)
			field.indices = layout{arrowType: typeInt, kind: Integer, width: 4, signed: true}
			if indices := encoding.child(1); indices.present() {
				field.indices = parseLayout(typeInt, indices)
			}
		}
		if err := next.skip(o, 0); err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	if schema.broken || !schema.present() {
		return nil, errors.New("its list of columns is unreadable")
	}
	return fields, nil
}

func parseLayout(arrowType int64, detail object) layout {
	l := layout{arrowType: arrowType}
	switch arrowType {
	case typeNull:
		l.kind = Empty
	case typeBool:
		l.kind = Bool
	case typeInt:
		if bits := detail.number(0, 4); bits == 8 || bits == 16 || bits == 32 || bits == 64 {
			l.kind, l.width, l.signed = Integer, int(bits/8), detail.number(1, 1) != 0
		}
	case typeFloat:
		if precision := detail.number(0, 2); precision <= 2 {
			l.kind, l.width = Float, 2<<precision
		}
	case typeDecimal:
		bits, scale := cmp.Or(detail.number(2, 4), 128), int(int32(detail.number(1, 4)))
		if (bits == 32 || bits == 64 || bits == 128 || bits == 256) && max(scale, -scale) <= maxDigits {
			l.kind, l.width, l.scale = Float, int(bits/8), scale
		}
	case typeString, typeBinary:
		l.kind, l.width, l.signed = Text, 4, true
	case typeLargeString, typeLargeBinary:
		l.kind, l.width, l.signed = Text, 8, true
	case typeStringView, typeBinaryView:
		l.kind, l.width = Text, viewSize
	}
	return l
}

// skip moves p past a field and all that is nested in it.
func (p *place) skip(field object, depth int) error {
	if p.node++; p.node > maxFields || depth > maxNesting {
		return errors.New("it has too many columns")
	}
	if field.child(4).present() {
		p.buffer += 2
		return nil
	}
	switch arrowType := field.number(2, 1); arrowType {
	case typeNull, typeRunEnds:
	case typeStruct, typeFixedList:
		p.buffer++
	case typeUnion:
		p.buffer += 1 + int(field.child(3).number(0, 2)&1) // a dense one has offsets
	case typeBinary, typeString, typeLargeBinary, typeLargeString, typeListView, typeLargeListView:
		p.buffer += 3
	case typeBinaryView, typeStringView:
		p.buffer += 2
		p.variadic++
	default:
		if arrowType == 0 || arrowType > typeLargeListView {
			return fmt.Errorf("a column has the unknown type %d", arrowType)
		}
		p.buffer += 2
	}
	for child := range field.children(5) {
		if err := p.skip(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}
