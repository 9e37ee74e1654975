package policy

import "github.com/onekingshogi/oneking/rules"

// attacked holds the squares that one player attacks. Lines pass through the King, so
// a King move that takes nothing leaves them as they were.
type attacked struct {
	once, twice rules.Bitboard
	// low and high hold the two bits of each square's level.
	low, high rules.Bitboard
}

func (a *attacked) load(p *rules.Position, c rules.Color, occupied rules.Bitboard) {
	pawns, sliders := p.ByType(rules.Pawn), p.ByType(rules.Lance).Or(p.ByType(rules.Bishop)).Or(p.ByType(rules.Rook))
	var once, twice rules.Bitboard
	var s rules.Square
	for b := p.ByColor(c).And(pawns); b.Any(); {
		s, b = b.Pop()
		once = once.Or(rules.PseudoAttacks(rules.NewPiece(c, rules.Pawn), s))
	}
	byPawn := once
	for b := p.ByColor(c).Without(pawns.Or(sliders)); b.Any(); {
		s, b = b.Pop()
		attacks := rules.PseudoAttacks(p.At(s), s)
		twice, once = twice.Or(once.And(attacks)), once.Or(attacks)
	}
	for b := p.ByColor(c).And(sliders); b.Any(); {
		s, b = b.Pop()
		attacks := rules.Attacks(p.At(s), s, occupied)
		twice, once = twice.Or(once.And(attacks)), once.Or(attacks)
	}
	a.once, a.twice, a.low, a.high = once, twice, once.Without(twice).Or(byPawn), twice.Or(byPawn)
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
