package arrowio

import "encoding/binary"

var le = binary.LittleEndian

// A flatbuffer is Arrow metadata. Reading past its end gives zeros and sets
// broken, so a caller checks once, after reading what it wants.
type flatbuffer struct {
	data   []byte
	broken bool
}

func (f *flatbuffer) bytes(at, size int64) []byte {
	if at < 0 || size < 0 || at+size > int64(len(f.data)) {
		f.broken = true
		return nil
	}
	return f.data[at : at+size]
}

// unsigned reads a little-endian number of size bytes.
func (f *flatbuffer) unsigned(at, size int64) int64 {
	var word [8]byte
	copy(word[:], f.bytes(at, size))
	return int64(le.Uint64(word[:]))
}

func (f *flatbuffer) follow(at int64) int64 { return at + f.unsigned(at, 4) }

func (f *flatbuffer) root() object { return object{f, f.follow(0)} }

// An object is a flatbuffer table. One at 0 is absent, and its slots are all empty.
type object struct {
	*flatbuffer
	at int64
}

func (o object) present() bool { return o.at != 0 }

// slot returns where a slot's value is, or 0 if it has none.
func (o object) slot(n int64) int64 {
	if !o.present() {
		return 0
	}
	slots := o.at - int64(int32(o.unsigned(o.at, 4)))
	if 4+2*n >= o.unsigned(slots, 2) {
		return 0
	}
	if offset := o.unsigned(slots+4+2*n, 2); offset != 0 {
		return o.at + offset
	}
	return 0
}

func (o object) number(slot, size int64) int64 {
	if at := o.slot(slot); at != 0 {
		return o.unsigned(at, size)
	}
	return 0
}

func (o object) child(slot int64) object {
	if at := o.slot(slot); at != 0 {
		return object{o.flatbuffer, o.follow(at)}
	}
	return object{o.flatbuffer, 0}
}

// vector returns the bytes of a vector whose elements have the given size.
func (o object) vector(slot, size int64) []byte {
	head := o.child(slot)
	if !head.present() {
		return nil
	}
	return o.bytes(head.at+4, o.unsigned(head.at, 4)*size)
}

// children yields the objects of a vector.
func (o object) children(slot int64) func(yield func(object) bool) {
	return func(yield func(object) bool) {
		first := o.child(slot).at + 4
		for i := range int64(len(o.vector(slot, 4)) / 4) {
			if !yield(object{o.flatbuffer, o.follow(first + 4*i)}) {
				return
			}
		}
	}
}
