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
// nothing defends that piece.
func seeAtLeast(p *rules.Position, m rules.Move, threshold int) bool {
	to, piece := m.To(), p.MovedPiece(m)
	// balance is how far the player who took last is above what they need.
	balance := pieceValue[p.At(to).Kind()] - threshold
	if balance < 0 || balance >= pieceValue[piece.Kind()] {
		return balance >= 0
	}
	occupied := p.Occupied()
	if !m.IsDrop() {
		occupied = occupied.Without(m.From().Bitboard())
	}
	nextToKing := rules.PseudoAttacks(rules.Piece(rules.King), to).Has(p.King())
	for side := p.Side().Other(); ; side = side.Other() {
		attackers := p.Attackers(side, to, occupied).And(occupied)
		// Taking wins the piece, and turns the balance to the other player's view.
		balance = pieceValue[piece.Kind()] - balance - 1
		kingTakes := nextToKing && rules.PseudoAttacks(piece, to).Has(p.King()) && !p.Attackers(side.Other(), to, occupied).And(occupied).Any()
		if balance < 0 || !attackers.Any() && !kingTakes {
			return side != p.Side()
		}
		if kingTakes {
			return side == p.Side()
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
