package rules

import "fmt"

// IsLegal reports whether m, which may be any value, is legal here.
func (p *Position) IsLegal(m Move) bool { return p.whyIllegal(m) == "" }

// whyIllegal returns why a move is illegal, or "" if it is legal.
func (p *Position) whyIllegal(m Move) string {
	if !m.wellFormed() {
		return "it is no move"
	}
	if m.IsDrop() {
		return p.whyDropIllegal(m.Dropped(), m.To())
	}
	from, to := m.From(), m.To()
	piece := p.At(from)
	switch {
	case piece == NoPiece:
		return "its first square is empty"
	case piece != theKing && piece.Color() != p.side:
		return "the piece is the opponent's"
	case !pseudoAttacks[piece][from].Has(to):
		return "the piece does not move that way"
	case p.ByColor(p.side).Has(to):
		return "the mover's own piece stands there"
	case m.Promotes() && (piece.Kind() >= Gold || !promotions(p.side, from).Has(to)):
		return "the piece cannot promote on this move"
	case piece == theKing:
		return p.whyKingMoveIllegal(m)
	case piece.Slides() && between(from, to).And(p.occupied).Any():
		return "a piece is in the way"
	case !m.Promotes() && !liveSquares[piece].Has(to):
		return "the piece must promote there"
	case p.InCheck() && !p.answersCheck(to):
		return leavesCheck
	case direction[p.king][from] != 0 && direction[p.king][from] != direction[p.king][to] && p.pinned().Has(from):
		return "the piece is pinned"
	}
	return p.whyForbidden(m)
}

const leavesCheck = "it does not answer the check"

func (p *Position) answersCheck(to Square) bool {
	checker, ok := p.singleChecker()
	return ok && (to == checker || between(p.king, checker).Has(to))
}

func (p *Position) whyKingMoveIllegal(m Move) string {
	switch to := m.To(); {
	case !p.InCheck() && !p.rules.Has(FreeKing):
		return "the King may be moved only in check"
	case to == p.ban:
		return "ko forbids moving the King straight back"
	case p.Attackers(p.side.Other(), to, p.occupied.xor(p.king.Bitboard())).Any():
		return "the opponent attacks that square"
	case !p.rules.Has(KingLimits):
	case p.rules.Has(NoTake) && p.IsCapture(m):
		return "the rule no-take forbids the King to capture"
	case p.rules.Has(KingMiddle) && outerRanks.Has(to):
		return "the rule king-middle lets the King move only to ranks c to g"
	case p.rules.Has(NoCounter) && p.GivesCheck(m):
		return "the rule no-counter forbids a King move that gives check"
	}
	return p.whyForbidden(m)
}

func (p *Position) whyDropIllegal(k Kind, to Square) string {
	switch {
	case p.Hand(p.side).Count(k) == 0:
		return "the piece is not in hand"
	case p.occupied.Has(to):
		return "the square is occupied"
	case !liveSquares[NewPiece(p.Side(), k&7)].Has(to):
		return "the piece could never move from there"
	case p.InCheck() && !p.answersCheck(to):
		return leavesCheck
	case k == Pawn && lines[to].file.And(p.sets[Pawn]).And(p.ByColor(p.side)).Any():
		return "the file already has the mover's pawn"
	case k == Pawn && !p.pawnDrops(to.Bitboard()).Any():
		return "a pawn drop may not give checkmate"
	}
	return p.whyForbidden(NewDrop(k, to))
}

// validate returns what, beyond its piece counts, makes a parsed position invalid.
func (p *Position) validate() error {
	for s := range Square(NumSquares) {
		piece := p.board[s]
		if piece == NoPiece {
			continue
		}
		if !liveSquares[piece].Has(s) {
			return fmt.Errorf("%s's %s on %s could never move", piece.Color().title(), piece.Kind(), s)
		}
		if piece.Kind() == Pawn && lines[s].file.And(p.sets[Pawn]).And(p.ByColor(piece.Color())).Any() {
			return fmt.Errorf("%s has two unpromoted pawns on file %d", piece.Color().title(), s.File())
		}
	}
	if attackers := p.Attackers(p.side, p.king, p.occupied); attackers.Any() {
		from, _ := attackers.Pop()
		return fmt.Errorf("%s is to move but already attacks the King, from %s", p.side.title(), from)
	}
	return nil
}
