package policy

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

// attacked holds the squares that one player attacks.
type attacked struct {
	once, twice rules.Bitboard
	// low and high hold the two bits of each square's level.
	low, high rules.Bitboard
	ring      rules.Ring
}

func (a *attacked) load(p *rules.Position, m *rules.AttackMap) {
	a.once, a.twice, a.low, a.high = m.Once, m.Twice, m.Once.Without(m.Twice).Or(m.UpToPawn), m.Twice.Or(m.UpToPawn)
	a.ring = p.RingOf(m.Once)
}

// level ranks the attack on a square: by nothing, one piece, several, or a pawn.
func (a *attacked) level(square rules.Bitboard) int {
	return a.low.Meets(square) + 2*a.high.Meets(square)
}

// upTo holds the number of squares in each Ring, but no more than its first index.
var upTo = func() (counts [5][512]uint8) {
	for most := range counts {
		for ring := range counts[most] {
			counts[most][ring] = uint8(min(bits.OnesCount(uint(ring)), most))
		}
	}
	return counts
}()

// ringZone numbers how many escapes a player has, and how many of them that player attacks.
func ringZone(escapes, attacked rules.Ring) int {
	return int(upTo[4][escapes%512]*4 + upTo[3][escapes&attacked%512])
}

// zoneOf is ringZone for a square that the King does not stand on yet.
func zoneOf(escapes, attacked rules.Bitboard) int {
	return min(escapes.CountNear(), 4)*4 + min(escapes.And(attacked).CountNear(), 3)
}

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}
