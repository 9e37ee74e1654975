package policy

import "github.com/onekingshogi/oneking/rules"

// attackMap holds what the pieces attack. Lines pass through the King, so a King
// move that takes nothing leaves the map as it was.
type attackMap struct {
	sides [2]attacked
	from  [128]rules.Bitboard // by the square of the piece
}

// attacked holds the squares that one player attacks.
type attacked struct{ once, twice, byPawn rules.Bitboard }

func (a *attackMap) load(p *rules.Position, occupied rules.Bitboard) {
	pawns, sliders := p.Movers(rules.Pawn), p.Movers(rules.Lance).Or(p.Movers(rules.Bishop)).Or(p.Movers(rules.Rook))
	for c := range rules.Color(2) {
		var once, twice rules.Bitboard
		var s rules.Square
		for b := p.Army(c).And(pawns); b.Any(); {
			s, b = b.Pop()
			attacks := rules.Reach(rules.NewPiece(c, rules.Pawn), s)
			a.from[s&127], once = attacks, once.Or(attacks)
		}
		byPawn := once
		for b := p.Army(c).Without(pawns.Or(sliders)); b.Any(); {
			s, b = b.Pop()
			attacks := rules.Reach(p.At(s), s)
			a.from[s&127], twice, once = attacks, twice.Or(once.And(attacks)), once.Or(attacks)
		}
		for b := p.Army(c).And(sliders); b.Any(); {
			s, b = b.Pop()
			attacks := rules.Attacks(p.At(s), s, occupied)
			a.from[s&127], twice, once = attacks, twice.Or(once.And(attacks)), once.Or(attacks)
		}
		a.sides[c] = attacked{once, twice, byPawn}
	}
}

// level ranks the attack on a square: by nothing, one piece, several, or a pawn.
func (a *attacked) level(square rules.Bitboard) int {
	return max(meet(a.once, square)+meet(a.twice, square), 3*meet(a.byPawn, square))
}

// meet returns 1 if two sets share a square, and otherwise 0.
func meet(a, b rules.Bitboard) int { return flag(a.And(b).Any()) }

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}
