package rules

import "slices"

// LegalMoves returns every legal move in a new slice.
func (p *Position) LegalMoves() []Move {
	var l MoveList
	p.Generate(&l)
	return slices.Clone(l.Moves())
}

// Generate fills l with every legal move.
func (p *Position) Generate(l *MoveList) {
	l.n = 0
	if p.InCheck() {
		p.addEvasions(l, p.RingAttacks(p.side.Other()), allSquares)
	} else {
		p.addBoardMoves(l, allSquares.Without(p.ByColor(p.side)))
		p.addDrops(l, p.empty())
	}
	if p.amended() {
		p.amend(l, allSquares)
	}
}

// GenerateCaptures fills l with the legal captures of a position not in check.
func (p *Position) GenerateCaptures(l *MoveList) {
	l.n = 0
	p.addBoardMoves(l, p.ByColor(p.side.Other()))
	if p.amended() {
		p.amend(l, p.occupied)
	}
}

// GenerateForcing fills l with the evasions of a position in check, or else with its
// captures, in the order of Generate and GenerateCaptures. Its maps make that quicker.
func (p *Position) GenerateForcing(l *MoveList, maps *AttackMaps) {
	l.n = 0
	us, them := p.Side(), p.Side().Other()
	if p.InCheck() {
		p.addEvasions(l, p.RingOf(maps[them].Once), maps[us].Once)
	} else if targets := p.ByColor(them).And(maps[us].Once); targets.Any() {
		p.addBoardMoves(l, targets)
	}
	if p.amended() {
		p.amend(l, p.occupied)
	}
}

// GenerateQuiets fills l with the other legal moves of a position not in check:
// moves to empty squares, and drops on the empty squares among dropTargets.
func (p *Position) GenerateQuiets(l *MoveList, dropTargets Bitboard) {
	l.n = 0
	p.addBoardMoves(l, p.empty())
	p.addDrops(l, p.empty().And(dropTargets))
	if p.amended() {
		p.amend(l, p.empty())
	}
}

// AllSquares returns the whole board.
func AllSquares() Bitboard { return allSquares }

func (p *Position) empty() Bitboard { return allSquares.Without(p.occupied) }

// pinned returns the mover's pieces that may not leave their line to the King.
func (p *Position) pinned() Bitboard { return p.Blockers(p.side.Other()).And(p.ByColor(p.side)) }

// pawnTargets returns the squares ahead of the mover's pawns that may advance.
func (p *Position) pawnTargets(pinned Bitboard) Bitboard {
	stuck := pinned.Without(lines[p.king].file)
	return p.sets[Pawn].And(p.ByColor(p.side)).Without(stuck).forward(p.side)
}

// addBoardMoves adds the moves of all the mover's pieces to the targets.
func (p *Position) addBoardMoves(l *MoveList, targets Bitboard) {
	us, pinned := p.Side(), p.pinned()
	var from, to Square

	behind := 1 - 2*Square(us)
	for b := p.pawnTargets(pinned).And(targets); b.Any(); {
		to, b = b.Pop()
		l.addOne(NewPiece(us, Pawn), to+behind, to)
	}
	for b := p.ByColor(us).Without(p.sets[Pawn]); b.Any(); {
		from, b = b.Pop()
		piece := p.At(from)
		moves := pseudoAttacks[piece][from].And(targets)
		if !moves.Any() {
			continue
		}
		if isSlider(piece) {
			moves = Attacks(piece, from, p.occupied).And(targets)
		}
		if pinned.Has(from) {
			moves = moves.And(ray(p.king, from))
		}
		base := Move(from) << 7
		if piece.Kind() < Gold {
			l.add(base|promoteFlag, moves.And(promotions(us, from)))
			moves = moves.And(liveSquares[piece])
		}
		l.add(base, moves)
	}
}

func isSlider(p Piece) bool {
	const kinds = 1<<Lance | 1<<Bishop | 1<<Rook | 1<<Horse | 1<<Dragon
	return uint32(kinds)>>p.Kind()&1 != 0
}

// promotions returns where a piece of c's that leaves a square may promote.
func promotions(c Color, from Square) Bitboard {
	if zone[c&1].Has(from) {
		return allSquares
	}
	return zone[c&1]
}

// addOne adds a piece's move to one square, with and without promotion as allowed.
func (l *MoveList) addOne(piece Piece, from, to Square) {
	m := NewMove(from, to, false)
	if piece.Kind() < Gold && promotions(piece.Color(), from).Has(to) {
		l.push(m | promoteFlag)
		if !liveSquares[piece%NumPieces].Has(to) {
			return
		}
	}
	l.push(m)
}

func (l *MoveList) push(m Move) {
	l.moves[l.n%listSize] = m
	l.n++
}

// addDrops adds the drops on the targets, which must be empty.
func (p *Position) addDrops(l *MoveList, targets Bitboard) {
	hand := p.Hand(p.side)
	if hand == 0 {
		return
	}
	if hand.Count(Pawn) > 0 {
		l.add(NewDrop(Pawn, 0), p.pawnDrops(targets))
	}
	for k := Lance; k <= Gold; k++ {
		if hand.Count(k) > 0 {
			l.add(NewDrop(k, 0), targets.And(liveSquares[NewPiece(p.Side(), k)]))
		}
	}
}

// pawnDrops returns the targets on which the mover may drop a pawn.
func (p *Position) pawnDrops(targets Bitboard) Bitboard {
	us := p.Side()
	targets = targets.And(liveSquares[NewPiece(us, Pawn)]).Without(p.sets[Pawn].And(p.ByColor(us)).files())
	if check := pseudoAttacks[NewPiece(us.Other(), Pawn)][p.king].And(targets); check.Any() && !p.rules.Has(PawnMate) {
		to, _ := check.Pop()
		var next Position
		if p.Play(NewDrop(Pawn, to), &next); !next.HasMoves() {
			return targets.xor(check)
		}
	}
	return targets
}
