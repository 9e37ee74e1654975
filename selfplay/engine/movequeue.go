package engine

import (
	"math"

	"github.com/onekingshogi/oneking/rules"
)

// scoredMove holds, from the top, a move's score, the move, and its index in a
// moveQueue. So one maximum gives both the best move and its place.
type scoredMove int64

const (
	indexMask = 1<<10 - 1
	blockSize = 8
	// taken is less than any other, and its move is NoMove.
	taken scoredMove = math.MinInt64
)

func newScoredMove(score int, m rules.Move, index uint) scoredMove {
	return scoredMove(score)<<32 | scoredMove(m)<<16 | scoredMove(index)
}

func (m scoredMove) move() rules.Move { return rules.Move(m >> 16) }

// moveQueue hands out scored moves, best first. Few are ever asked for, so it does
// not sort them, but keeps the best of each block.
type moveQueue struct {
	size, blocks uint
	tops         [(indexMask + 1) / blockSize]scoredMove
	moves        [indexMask + 1 + blockSize]scoredMove
}

// fill makes a queue of the first size moves.
func (q *moveQueue) fill(size uint) {
	*(*[blockSize]scoredMove)(q.moves[size&indexMask:]) = [blockSize]scoredMove{taken, taken, taken, taken, taken, taken, taken, taken}
	q.size, q.blocks = size, size/blockSize+1
	for block := range q.blocks {
		q.findTop(block)
	}
}

func (q *moveQueue) findTop(block uint) {
	block %= uint(len(q.tops))
	b := (*[blockSize]scoredMove)(q.moves[block*blockSize:])
	q.tops[block] = max(max(b[0], b[1], b[2], b[3]), max(b[4], b[5], b[6], b[7]))
}

// pop removes and returns the best move, or NoMove if none is left.
func (q *moveQueue) pop() rules.Move {
	best := taken
	for _, top := range q.tops[:q.blocks] {
		best = max(best, top)
	}
	index := uint(best & indexMask)
	q.moves[index] = taken
	q.findTop(index / blockSize)
	return best.move()
}

// keepChecks drops the moves that do not look like checks.
func (q *moveQueue) keepChecks(p *rules.Position) {
	var kept uint
	for _, old := range q.moves[:q.size] {
		if old != taken && looksLikeCheck(p, old.move()) {
			q.moves[kept&indexMask] = old&^indexMask | scoredMove(kept)
			kept++
		}
	}
	q.fill(kept)
}
