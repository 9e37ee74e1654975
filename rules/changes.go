package rules

import "slices"

// KingLimits holds the rules that close squares to the King.
const KingLimits = NoCounter | NoTake | KingMiddle

var outerRanks = squaresWhere(func(s Square) bool { return s.Rank() < 3 || s.Rank() > 7 })

// KingBarriers returns the squares to which c may not move the King, whatever the
// opponent attacks: those of c's pieces, and those that KingLimits close. It ignores ko.
func (p *Position) KingBarriers(c Color) Bitboard {
	if p.rules&KingLimits != 0 {
		return p.limitedKingBarriers(c)
	}
	return p.colors[c&1]
}

func (p *Position) limitedKingBarriers(c Color) Bitboard {
	barriers := p.ByColor(c)
	if p.rules.Has(NoTake) {
		barriers = barriers.Or(p.ByColor(c.Other()))
	}
	if p.rules.Has(KingMiddle) {
		barriers = barriers.Or(outerRanks)
	}
	if p.rules.Has(NoCounter) {
		var maps AttackMaps
		maps.Load(p)
		barriers = barriers.Or(maps[c&1].Once)
	}
	return barriers
}

// KingTakesOn reports whether the rules ever let the King capture on a square.
func (r Rules) KingTakesOn(s Square) bool {
	return !r.Has(NoTake) && (!r.Has(KingMiddle) || !outerRanks.Has(s))
}

// GivesCheck reports whether a move, which the pieces must be able to make, checks the opponent.
func (p *Position) GivesCheck(m Move) bool {
	if to := m.To(); m.IsDrop() {
		return pseudoAttacks[p.MovedPiece(m)][to].Has(p.king) && !between(p.king, to).And(p.occupied).Any()
	}
	var next Position
	p.Play(m, &next)
	return next.InCheck()
}

// amended reports whether the rules add or forbid moves that the generators know nothing of.
func (p *Position) amended() bool { return p.rules.Has(filtering | FreeKing) }

// amend adds to generated moves the free King's moves to some targets, and then removes
// what any rule forbids.
func (p *Position) amend(l *MoveList, kingTargets Bitboard) {
	if p.rules.Has(FreeKing) && !p.InCheck() {
		p.addKingMoves(l, p.kingMoves(p.RingAttacks(p.side.Other()))&p.RingOf(kingTargets))
	}
	for i := range filters {
		if rule := &filters[i]; p.rules.Has(rule.Set) {
			l.n = uint(len(slices.DeleteFunc(l.Moves(), func(m Move) bool { return rule.forbids(*p, m) })))
		}
	}
}

// whyForbidden returns which rule forbids a move that is otherwise legal, or "".
func (p *Position) whyForbidden(m Move) string {
	if p.rules&filtering == 0 {
		return ""
	}
	return p.askFilters(m)
}

func (p *Position) askFilters(m Move) string {
	for i := range filters {
		if rule := &filters[i]; p.rules.Has(rule.Set) && rule.forbids(*p, m) {
			return rule.reason
		}
	}
	return ""
}

// countAmended is CountMoves for any rules.
func (p *Position) countAmended() int {
	var l MoveList
	p.Generate(&l)
	return int(l.n)
}
