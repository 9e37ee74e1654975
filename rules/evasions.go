package rules

import "math/bits"

// kingMoves returns where the side to move may take the King, if it may move it at all,
// given the neighbours that the opponent attacks.
func (p *Position) kingMoves(attacked Ring) Ring {
	free := allSquares.Without(p.KingBarriers(p.side)).Without(p.ban.Bitboard())
	return p.RingOf(free) &^ attacked
}

func (p *Position) addKingMoves(l *MoveList, ring Ring) {
	for ; ring != 0; ring &= ring - 1 {
		l.pushIf(true, NewMove(p.king, p.RingSquare(bits.TrailingZeros16(uint16(ring))), false))
	}
}

// singleChecker returns the checking piece, if taking or blocking it answers the check.
func (p *Position) singleChecker() (Square, bool) {
	checker, others := p.checkers.Pop()
	return checker, !others.Any() && !p.rules.Has(KingOnly)
}

// addEvasions takes the King's neighbours that the opponent attacks, and
// a set that holds every square that the mover's pieces reach.
func (p *Position) addEvasions(l *MoveList, attacked Ring, reach Bitboard) {
	p.addKingMoves(l, p.kingMoves(attacked))
	checker, ok := p.singleChecker()
	if !ok {
		return
	}
	if gap := between(p.king, checker); gap.Any() {
		if targets := gap.Or(p.checkers).And(reach); targets.Any() {
			p.addBoardMoves(l, targets, &anywhere)
		}
		p.addDrops(l, gap, &anywhere)
		return
	}
	if !reach.Has(checker) {
		return
	}
	for capturers := p.capturers(checker); capturers.Any(); {
		var from Square
		from, capturers = capturers.Pop()
		l.addOne(p.At(from), from, checker)
	}
}

// capturers returns the mover's pieces that may take the checker. A pinned piece
// never can: its line meets the checker's only at the King.
func (p *Position) capturers(checker Square) Bitboard {
	capturers := p.Attackers(p.side, checker, p.occupied)
	if capturers.Any() {
		capturers = capturers.Without(p.pinned())
	}
	return capturers
}

// HasMoves reports whether the side to move has a legal move.
func (p *Position) HasMoves() bool {
	if p.rules.Has(filtering) {
		return p.countAmended() > 0
	}
	if !p.InCheck() {
		// Only a piece on a line with the King can be pinned.
		aligned := pseudoAttacks[Rook][p.king].Or(pseudoAttacks[Bishop][p.king])
		return p.pawnTargets(aligned).Without(p.ByColor(p.side)).Any() || p.CountMoves() > 0
	}
	if p.kingMoves(p.RingAttacks(p.side.Other())) != 0 {
		return true
	}
	checker, ok := p.singleChecker()
	if !ok {
		return false
	}
	gap := between(p.king, checker)
	return p.capturers(checker).Any() || gap.Any() && (p.countDrops(gap) > 0 || p.countBoardMoves(gap) > 0)
}
