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
	// taken is less than any other, though no difference from it overflows.
	taken scoredMove = -1 << 62
)

// moveQueue hands out scored moves, best first. Few are ever asked for, so it does
// not sort them, but keeps the best of each block.
type moveQueue struct {
	size, left uint
	stale      uint // the block whose best is yet to be found
	tops       [(indexMask + 1) / blockSize]scoredMove
	moves      [indexMask + 1 + blockSize]scoredMove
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
	q.left, q.stale = q.size, 0
	for block := uint(1); block*blockSize < q.size; block++ {
		q.findTop(block)
	}
}

func (q *moveQueue) findTop(block uint) scoredMove {
	block %= uint(len(q.tops))
	b := (*[blockSize]scoredMove)(q.moves[block*blockSize:])
	q.tops[block] = max(max(b[0], b[1], b[2], b[3]), max(b[4], b[5], b[6], b[7]))
	return q.tops[block]
}

// pop removes and returns the best move and its score, or NoMove if none is left.
func (q *moveQueue) pop() (rules.Move, int) {
	if q.left == 0 {
		return rules.NoMove, 0
	}
	best := q.findTop(q.stale)
	if q.size > blockSize {
		for _, top := range q.tops[:(q.size+blockSize-1)/blockSize] {
			best -= (best - top) & ((best - top) >> 63) // max, which the compiler would make a branch here
		}
	}
	index := uint(best & indexMask)
	q.moves[index], q.left, q.stale = taken, q.left-1, index/blockSize
	return rules.Move(best >> 16), int(best >> 32)
}
