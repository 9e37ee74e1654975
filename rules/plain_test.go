package rules

import "strings"

// plain is the game written for reading: a mailbox, and legality by trying the move.
type plain struct {
	board [NumSquares]Piece
	hands [2][Gold + 1]int
	side  Color
	ban   Square
	rules Rules
}

func plainOf(p *Position) plain {
	q := plain{board: p.board, side: p.side, ban: p.ban, rules: p.rules}
	for c := range Color(2) {
		for k := Pawn; k <= Gold; k++ {
			q.hands[c][k] = p.Hand(c).Count(k)
		}
	}
	return q
}

func (q *plain) attacks(from, to Square) bool {
	piece := q.board[from]
	df, dr := to.File()-from.File(), to.Rank()-from.Rank()
	side, ahead := max(df, -df), -dr
	if piece.Color() == Gote {
		ahead = dr
	}
	far := max(side, ahead, -ahead)
	if far == 0 {
		return false
	}
	diagonal, upright := side == max(ahead, -ahead), side == 0 || ahead == 0
	open := diagonal || upright
	for i := 1; open && i < far; i++ {
		open = q.board[NewSquare(from.File()+df/far*i, from.Rank()+dr/far*i)] == NoPiece
	}
	switch piece.Kind() {
	case Pawn:
		return side == 0 && ahead == 1
	case Lance:
		return side == 0 && ahead > 0 && open
	case Knight:
		return side == 1 && ahead == 2
	case Silver:
		return far == 1 && (diagonal || ahead == 1)
	case Bishop:
		return diagonal && open
	case Rook:
		return upright && open
	case Horse:
		return diagonal && open || far == 1
	case Dragon:
		return upright && open || far == 1
	case King:
		return far == 1
	}
	return far == 1 && (upright || ahead == 1)
}

func (q *plain) owns(c Color, s Square) bool {
	return q.board[s] != NoPiece && q.board[s] != theKing && q.board[s].Color() == c
}

func (q *plain) attacked(by Color, to Square) bool {
	for s := range Square(NumSquares) {
		if q.owns(by, s) && q.attacks(s, to) {
			return true
		}
	}
	return false
}

func (q *plain) inCheck(c Color) bool {
	for s := range Square(NumSquares) {
		if q.board[s] == theKing {
			return q.attacked(c.Other(), s)
		}
	}
	panic("no King")
}

func (q *plain) after(m Move) *plain {
	n := *q
	n.side, n.ban = q.side.Other(), NoSquare
	if m.IsDrop() {
		n.board[m.To()] = NewPiece(q.side, m.Dropped())
		n.hands[q.side][m.Dropped()]--
		return &n
	}
	piece, taken := q.board[m.From()], q.board[m.To()]
	if taken != NoPiece && (piece != theKing || !q.rules.Has(NoHand)) {
		n.hands[q.side][taken.Kind().Demoted()]++
	}
	if taken == NoPiece && piece == theKing && q.rules.Has(Ko) {
		n.ban = m.From()
	}
	if m.Promotes() {
		piece = NewPiece(q.side, piece.Kind().Promoted())
	}
	n.board[m.From()], n.board[m.To()] = NoPiece, piece
	return &n
}

// depth is a square's rank counted from the mover's far side.
func (q *plain) depth(s Square) int {
	if q.side == Gote {
		return 10 - s.Rank()
	}
	return s.Rank()
}

func (q *plain) dead(k Kind, s Square) bool {
	return (k == Pawn || k == Lance) && q.depth(s) == 1 || k == Knight && q.depth(s) <= 2
}

func (q *plain) moves() []Move {
	var legal []Move
	check := q.inCheck(q.side)
	try := func(m Move) {
		n := q.after(m)
		switch king := !m.IsDrop() && q.board[m.From()] == theKing; {
		case n.inCheck(q.side):
		case king && q.rules.Has(NoCounter) && n.inCheck(n.side):
		case king && q.rules.Has(NoTake) && q.board[m.To()] != NoPiece:
		case king && q.rules.Has(KingMiddle) && !strings.Contains("cdefg", m.To().String()[1:]):
		case m.IsDrop() && q.rules.Has(NoDropCheck) && n.inCheck(n.side):
		case m.IsDrop() && m.Dropped() == Pawn && !q.rules.Has(PawnMate) && n.inCheck(n.side) && len(n.moves()) == 0:
		case q.forbiddenByNewRule(m):
		default:
			legal = append(legal, m)
		}
	}
	piecesMove := !check || !q.rules.Has(KingOnly)
	for from := range Square(NumSquares) {
		kind := q.board[from].Kind()
		if movable := kind == King && (check || q.rules.Has(FreeKing)) || q.owns(q.side, from) && piecesMove; !movable {
			continue
		}
		for to := range Square(NumSquares) {
			if !q.attacks(from, to) || q.owns(q.side, to) || q.board[to] == theKing || kind == King && to == q.ban {
				continue
			}
			if !q.dead(kind, to) {
				try(NewMove(from, to, false))
			}
			if kind < Gold && min(q.depth(from), q.depth(to)) <= 3 {
				try(NewMove(from, to, true))
			}
		}
	}
	for k := Pawn; k <= Gold && piecesMove; k++ {
		for to := range Square(NumSquares) {
			if q.hands[q.side][k] > 0 && q.board[to] == NoPiece && !q.dead(k, to) && (k != Pawn || !q.hasPawn(to.File())) {
				try(NewDrop(k, to))
			}
		}
	}
	return legal
}

func (q *plain) hasPawn(file int) bool {
	for rank := 1; rank <= 9; rank++ {
		if q.board[NewSquare(file, rank)] == NewPiece(q.side, Pawn) {
			return true
		}
	}
	return false
}

// forbiddenByNewRule asks the rules that this file does not spell out, so that a designer's are tested at once.
func (q *plain) forbiddenByNewRule(m Move) bool {
	if !q.rules.Has(filtering &^ NoDropCheck) {
		return false
	}
	p := Position{board: q.board, side: q.side, ban: q.ban, rules: q.rules &^ NoDropCheck}
	for c := range Color(2) {
		for k := Pawn; k <= Gold; k++ {
			p.hands[c] += Hand(q.hands[c][k]) * handOf(k)
		}
	}
	p.derive()
	return p.whyForbidden(m) != ""
}
