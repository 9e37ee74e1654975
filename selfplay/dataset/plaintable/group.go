package plaintable

import (
	"bytes"
	"hash/fnv"
	"math"
	"strconv"

	"github.com/onekingshogi/oneking/internal/arrowio"
)

// gameGroup returns the Group for a value of the column "game". A whole number gives
// the same group whether it is stored as an integer or a float.
func gameGroup(c *arrowio.Column, row int) uint64 {
	if c.Kind == arrowio.Text {
		hash := fnv.New64a()
		_, _ = hash.Write(c.Bytes(row)) // a hash never fails
		return hash.Sum64()
	}
	if c.Kind == arrowio.Integer {
		return uint64(c.Int(row))
	}
	if x := c.Float(row); x != math.Trunc(x) || math.Abs(x) >= 1<<63 {
		return math.Float64bits(x)
	}
	return uint64(int64(c.Float(row)))
}

// runs assigns groups to rows that name no game. Each group is a run of consecutive
// rows. It ends where the move number stops rising, so that a table in game order is
// split between games.
type runs struct {
	count      uint64
	rows, last int
}

const shortestRun, longestRun = 64, 1024

func (r *runs) next(sfen []byte) uint64 {
	moveNumber, _ := strconv.Atoi(string(sfen[bytes.LastIndexByte(sfen, ' ')+1:])) // 0 if it has none
	if r.rows >= longestRun || r.rows >= shortestRun && moveNumber <= r.last {
		r.count, r.rows = r.count+1, 0
	}
	r.rows, r.last = r.rows+1, moveNumber
	return 1<<62 + r.count // far from any game's index
}
