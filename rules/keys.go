package rules

// A position's key is the sum of a number for each piece, on the board or in
// hand. All are even, which leaves bit 0 for the side to move.
var pieceKeys, handKeys = func() (board [NumPieces][NumSquares]uint64, hand [NumPieces]uint64) {
	var state uint64
	next := func() uint64 { // SplitMix64
		state += 0x9E3779B97F4A7C15
		z := (state ^ state>>30) * 0xBF58476D1CE4E5B9
		z = (z ^ z>>27) * 0x94D049BB133111EB
		return (z ^ z>>31) &^ 1
	}
	for piece := range board {
		hand[piece] = next()
		for s := range board[piece] {
			board[piece][s] = next()
		}
	}
	return board, hand
}()
