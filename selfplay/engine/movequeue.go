package engine

import (
	"github.com/onekingshogi/oneking/rules"
)

// scoredMove holds, from the top, a move's score, the move, and its index in a
// moveQueue. So one maximum gives both the best move and its place.
type scoredMove int64

const (
	indexMask = 1<<10 - 1
	blockSize = 8
	// taken is less than any other, though no difference from it overflows. Its move is NoMove.
	taken scoredMove = -1 << 62
)

// moveQueue hands out scored moves, best first. Few are ever asked for, so it does
// not sort them, but keeps the best of each block.
type moveQueue struct {
	size, blocks uint
	tops         [(indexMask + 1) / blockSize]scoredMove
	moves        [indexMask + 1 + blockSize]scoredMove
}

// push adds a move. Once all are in, finish must be called.
func (q *moveQueue) push(score int, m rules.Move) { q.pushIf(true, score, m) }

// pushIf is push without a branch, for a move that may not be wanted.
func (q *moveQueue) pushIf(wanted bool, score int, m rules.Move) {
	size := q.size
	q.moves[size&indexMask] = scoredMove(score)<<32 | scoredMove(m)<<16 | scoredMove(size)
	if wanted {
		size++
	}
	q.size = size
}

func (q *moveQueue) finish() {
	*(*[blockSize]scoredMove)(q.moves[q.size&indexMask:]) = [blockSize]scoredMove{taken, taken, taken, taken, taken, taken, taken, taken}
	q.blocks = q.size/blockSize + 1
	for block := range q.blocks {
		q.findTop(block)
	}
}

func (q *moveQueue) findTop(block uint) {
	block %= uint(len(q.tops))
	b := (*[blockSize]scoredMove)(q.moves[block*blockSize:])
	q.tops[block] = max(max(b[0], b[1], b[2], b[3]), max(b[4], b[5], b[6], b[7]))
}

// pop removes and returns the best move and its score, or NoMove if none is left.
func (q *moveQueue) pop() (rules.Move, int) {
	best := taken
	for _, top := range q.tops[:q.blocks] {
		best -= (best - top) & ((best - top) >> 63) // max, which the compiler would make a branch here
	}
	index := uint(best & indexMask)
	q.moves[index] = taken
	q.findTop(index / blockSize)
	return rules.Move(best >> 16), int(best >> 32)
}
