package engine

import (
	"math"

	"github.com/onekingshogi/oneking/rules"
)

// ranked holds, from the top, a move's score, the move, and its index in a
// ranking. So one maximum gives both the best move and its place.
type ranked int64

const (
	indexMask = 1<<10 - 1
	blockSize = 8
	// taken is less than any other, and its move is NoMove.
	taken ranked = math.MinInt64
)

func newRanked(score int, m rules.Move, index uint) ranked {
	return ranked(score)<<32 | ranked(m)<<16 | ranked(index)
}

func (r ranked) move() rules.Move { return rules.Move(r >> 16) }

// ranking hands out scored moves, best first. Few are ever asked for, so it does
// not sort them, but keeps the best of each block.
type ranking struct {
	size, blocks uint
	tops         [(indexMask + 1) / blockSize]ranked
	moves        [indexMask + 1 + blockSize]ranked
}

// close readies the first size moves to be taken.
func (r *ranking) close(size uint) {
	*(*[blockSize]ranked)(r.moves[size&indexMask:]) = [blockSize]ranked{taken, taken, taken, taken, taken, taken, taken, taken}
	r.size, r.blocks = size, size/blockSize+1
	for block := range r.blocks {
		r.findTop(block)
	}
}

func (r *ranking) findTop(block uint) {
	block %= uint(len(r.tops))
	b := (*[blockSize]ranked)(r.moves[block*blockSize:])
	r.tops[block] = max(max(b[0], b[1], b[2], b[3]), max(b[4], b[5], b[6], b[7]))
}

// take removes and returns the best move, or NoMove if none is left.
func (r *ranking) take() rules.Move {
	best := taken
	for _, top := range r.tops[:r.blocks] {
		best = max(best, top)
	}
	index := uint(best & indexMask)
	r.moves[index] = taken
	r.findTop(index / blockSize)
	return best.move()
}

// keepChecks drops the moves that do not look like checks.
func (r *ranking) keepChecks(p *rules.Position) {
	var kept uint
	for _, old := range r.moves[:r.size] {
		if old != taken && looksLikeCheck(p, old.move()) {
			r.moves[kept&indexMask] = old&^indexMask | ranked(kept)
			kept++
		}
	}
	r.close(kept)
}
