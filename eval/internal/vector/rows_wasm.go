package vector

import "unsafe"

// Go's WebAssembly has no vector instructions, and each turn of a loop goes through a jump
// table. So a row is taken as words of four numbers, without a loop. The site's tests compare
// a search with the assembly's.

// signs holds the top bit of each number in a word. With it set aside, nothing carries into the next.
const signs = 0x8000_8000_8000_8000

func words(row *Row) *[16]uint64 { return (*[Width / 4]uint64)(unsafe.Pointer(row)) }

func add4(a, b uint64) uint64 { return (a&^signs + b&^signs) ^ (a^b)&signs }
func sub4(a, b uint64) uint64 { return ((a | signs) - b&^signs) ^ (a^^b)&signs }

func addRow(sums, row *Row) {
	s, r := words(sums), words(row)
	s[0], s[1], s[2], s[3] = add4(s[0], r[0]), add4(s[1], r[1]), add4(s[2], r[2]), add4(s[3], r[3])
	s[4], s[5], s[6], s[7] = add4(s[4], r[4]), add4(s[5], r[5]), add4(s[6], r[6]), add4(s[7], r[7])
	s[8], s[9], s[10], s[11] = add4(s[8], r[8]), add4(s[9], r[9]), add4(s[10], r[10]), add4(s[11], r[11])
	s[12], s[13], s[14], s[15] = add4(s[12], r[12]), add4(s[13], r[13]), add4(s[14], r[14]), add4(s[15], r[15])
}

func subtractRow(sums, row *Row) {
	s, r := words(sums), words(row)
	s[0], s[1], s[2], s[3] = sub4(s[0], r[0]), sub4(s[1], r[1]), sub4(s[2], r[2]), sub4(s[3], r[3])
	s[4], s[5], s[6], s[7] = sub4(s[4], r[4]), sub4(s[5], r[5]), sub4(s[6], r[6]), sub4(s[7], r[7])
	s[8], s[9], s[10], s[11] = sub4(s[8], r[8]), sub4(s[9], r[9]), sub4(s[10], r[10]), sub4(s[11], r[11])
	s[12], s[13], s[14], s[15] = sub4(s[12], r[12]), sub4(s[13], r[13]), sub4(s[14], r[14]), sub4(s[15], r[15])
}
