package engine

import "github.com/onekingshogi/oneking/rules"

// pieceValue is what taking a piece gains: its place on the board and in the hand.
var pieceValue = [16]int{
	rules.Pawn: 200, rules.Lance: 600, rules.Knight: 700, rules.Silver: 1000, rules.Bishop: 1600, rules.Rook: 1900,
	rules.Gold: 1100, rules.ProPawn: 650, rules.ProLance: 850, rules.ProKnight: 900, rules.ProSilver: 1050,
	rules.Horse: 1850, rules.Dragon: 2150,
}

var cheapestFirst = [...]rules.Kind{rules.Pawn, rules.Lance, rules.Knight, rules.Silver, rules.Gold, rules.Bishop, rules.Rook}

// seeAtLeast is the static exchange evaluation (SEE). It reports whether a move
// wins at least threshold once both players have taken on its square for as long
// as it pays. Pins and promotions are ignored.
//
// The King joins in for whichever player the piece on the square checks, if
// nothing defends that piece and the rules allow it. Under free-king it needs no check.
func (n *node) seeAtLeast(m rules.Move, threshold int) bool {
	p := &n.position
	to, piece := m.To(), p.MovedPiece(m)
	// balance is how far the player who took last is above what they need.
	balance := pieceValue[p.At(to).Kind()] - threshold
	if balance < 0 || balance >= pieceValue[piece.Kind()] {
		return balance >= 0
	}
	// The exchange is lost if the piece is taken by one so cheap that taking that back would not pay.
	theirs, lost := &n.attacks()[p.Side().Other()], pieceValue[piece.Kind()]-balance
	if theirs.UpToPawn.Has(to) && lost > pieceValue[rules.Pawn] || theirs.UpToKnight.Has(to) && lost > pieceValue[rules.Knight] && !p.InCheck() {
		return false
	}
	return n.cannotBeTaken(m) || exchangeKeeps(p, m, balance)
}

// cannotBeTaken reports whether the attack maps alone show that nothing can take a piece that has moved.
func (n *node) cannotBeTaken(m rules.Move) bool {
	p, maps := &n.position, n.attacks()
	squares, defended := m.To().Bitboard(), maps[p.Side()].Once
	if !m.IsDrop() {
		// An attack on the square that it leaves may go on to the one that it reaches.
		squares, defended = squares.Or(m.From().Bitboard()), maps[p.Side()].Twice
	}
	return !maps[p.Side().Other()].Once.And(squares).Any() &&
		!rules.PseudoAttacks(rules.Piece(rules.King), p.King()).Without(defended).Has(m.To())
}

// exchangeKeeps plays out the exchange after a move that leaves the mover
// balance above what they need, and reports whether they still have it.
func exchangeKeeps(p *rules.Position, m rules.Move, balance int) bool {
	to, piece, occupied := m.To(), p.MovedPiece(m), p.Occupied()
	if !m.IsDrop() {
		occupied = occupied.Without(m.From().Bitboard())
	}
	nextToKing := rules.PseudoAttacks(rules.Piece(rules.King), to).Has(p.King()) && p.Rules().KingTakesOn(to)
	for side := p.Side().Other(); ; side = side.Other() {
		// Taking wins the piece, and turns the balance to the other player's view.
		if balance = pieceValue[piece.Kind()] - balance - 1; balance < 0 {
			return side != p.Side()
		}
		attackers := p.Attackers(side, to, occupied).And(occupied)
		kingTakes := nextToKing && (rules.PseudoAttacks(piece, to).Has(p.King()) || p.Rules().Has(rules.FreeKing)) &&
			(!attackers.Any() || !p.Rules().Has(rules.NoCounter)) && !p.Attackers(side.Other(), to, occupied).And(occupied).Any()
		if kingTakes || !attackers.Any() {
			return kingTakes == (side == p.Side())
		}
		for _, kind := range cheapestFirst {
			if cheapest := attackers.And(p.ByType(kind)); cheapest.Any() {
				from, _ := cheapest.Pop()
				piece, occupied = p.At(from), occupied.Without(from.Bitboard())
				break
			}
		}
	}
}
