package policy

import "github.com/onekingshogi/oneking/rules"

// attacked holds the squares that one player attacks.
type attacked struct {
	once, twice rules.Bitboard
	// low and high hold the two bits of each square's level.
	low, high rules.Bitboard
}

func (a *attacked) load(m *rules.AttackMap) {
	a.once, a.twice, a.low, a.high = m.Once, m.Twice, m.Once.Without(m.Twice).Or(m.UpToPawn), m.Twice.Or(m.UpToPawn)
}

// level ranks the attack on a square: by nothing, one piece, several, or a pawn.
func (a *attacked) level(square rules.Bitboard) int {
	return overlap(a.low, square) + 2*overlap(a.high, square)
}

// overlap returns 1 if two sets share a square, and otherwise 0.
func overlap(a, b rules.Bitboard) int { return flag(a.And(b).Any()) }

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}
