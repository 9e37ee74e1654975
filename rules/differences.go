package rules

// Differences returns the squares on which two positions hold different things.
// Either may be the zero Position, whose board is empty.
func (p *Position) Differences(q *Position) Bitboard {
	a, b := &p.board, &q.board
	eight := func(s int) uint64 { return nonZeroBytes(word(a[s:]) ^ word(b[s:])) }
	low := eight(0) | eight(8)<<8 | eight(16)<<16 | eight(24)<<24 | eight(32)<<32 | eight(40)<<40 | eight(48)<<48 | eight(56)<<56
	return Bitboard{low & allSquares.lo, low>>LowSquares | eight(64)<<1 | eight(72)<<9 | eight(73)<<10}
}

// word compiles to one load.
func word(b []Piece) uint64 {
	_ = b[7]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

// nonZeroBytes returns a bit for each byte that is not zero. All are below 128.
func nonZeroBytes(w uint64) uint64 {
	const ones = 0x0101010101010101
	return (w + 0x7F*ones) & (0x80 * ones) * 0x0002040810204081 >> 56
}
