package rules

import "math/bits"

// kingEvasions returns where the side to move, being in check, may move the King.
func (p *Position) kingEvasions() Ring {
	free := allSquares.Without(p.ByColor(p.side)).Without(p.ban.Bitboard())
	return p.RingOf(free) &^ p.RingAttacks(p.side.Other())
}

// singleChecker returns the checking piece, if taking or blocking it answers the check.
func (p *Position) singleChecker() (Square, bool) {
	checker, others := p.checkers.Pop()
	return checker, !others.Any() && !p.rules.Has(KingOnly)
}

func (p *Position) addEvasions(l *MoveList) {
	for ring := p.kingEvasions(); ring != 0; ring &= ring - 1 {
		l.push(NewMove(p.king, p.RingSquare(bits.TrailingZeros16(uint16(ring))), false))
	}
	checker, ok := p.singleChecker()
	if !ok {
		return
	}
	if gap := between(p.king, checker); gap.Any() {
		p.addBoardMoves(l, gap.Or(p.checkers))
		p.addDrops(l, gap)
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
	if !p.InCheck() {
		// Only a piece on a line with the King can be pinned.
		aligned := pseudoAttacks[Rook][p.king].Or(pseudoAttacks[Bishop][p.king])
		return p.pawnTargets(aligned).Without(p.ByColor(p.side)).Any() || p.CountMoves() > 0
	}
	if p.kingEvasions() != 0 {
		return true
	}
	checker, ok := p.singleChecker()
	if !ok {
		return false
	}
	gap := between(p.king, checker)
	return p.capturers(checker).Any() || gap.Any() && (p.countDrops(gap) > 0 || p.countBoardMoves(gap) > 0)
}
