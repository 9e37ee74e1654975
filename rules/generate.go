package rules

import (
	"math/bits"
	"slices"
)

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
		p.addBoardMoves(l, allSquares.Without(p.ByColor(p.side)), &anywhere)
		p.addDrops(l, p.empty(), &anywhere)
	}
	if p.amended() {
		p.amend(l, allSquares)
	}
}

// GenerateCaptures fills l with the legal captures of a position not in check.
func (p *Position) GenerateCaptures(l *MoveList) {
	l.n = 0
	p.addBoardMoves(l, p.ByColor(p.side.Other()), &anywhere)
	if p.amended() {
		p.amend(l, p.occupied)
	}
}

// GenerateForcing fills l with the evasions of a position in check, or else with its
// captures. Its maps make that quicker than Generate and GenerateCaptures, whose order it does not keep.
func (p *Position) GenerateForcing(l *MoveList, maps *AttackMaps) {
	l.n = 0
	us, them := p.Side(), p.Side().Other()
	if p.InCheck() {
		p.addEvasions(l, p.RingOf(maps[them].Once), maps[us].Once)
	} else if targets := p.ByColor(them).And(maps[us].Once); targets.Any() {
		p.addCaptures(l, targets)
	}
	if p.amended() {
		p.amend(l, p.occupied)
	}
}

// addCaptures adds the captures of a few pieces, for which it is quicker to ask who attacks each.
func (p *Position) addCaptures(l *MoveList, targets Bitboard) {
	for pinned := p.pinned(); targets.Any(); {
		var from, to Square
		to, targets = targets.Pop()
		attackers := p.Attackers(p.side, to, p.occupied)
		if pinned.Any() {
			attackers = attackers.Without(pinned.Without(ray(p.king, to)))
		}
		for attackers.Any() {
			from, attackers = attackers.Pop()
			l.addOne(p.At(from), from, to)
		}
	}
}

// Destinations holds the squares that are wanted for each kind, as it is once it has moved.
type Destinations [16]Bitboard

var anywhere = Destinations(slices.Repeat([]Bitboard{allSquares}, len(Destinations{})))

// Anywhere returns Destinations that hold every square. They must not be changed.
func Anywhere() *Destinations { return &anywhere }

// GenerateQuiets fills l with the other legal moves of a position not in check, if their
// squares are wanted: moves to empty squares, and drops. A free King's are always wanted.
func (p *Position) GenerateQuiets(l *MoveList, moves, drops *Destinations) {
	l.n = 0
	p.addBoardMoves(l, p.empty(), moves)
	p.addDrops(l, p.empty(), drops)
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

// addBoardMoves adds the moves of all the mover's pieces to those of the targets that are wanted.
func (p *Position) addBoardMoves(l *MoveList, targets Bitboard, wanted *Destinations) {
	us, pinned := p.Side(), p.pinned()
	var from, to Square

	behind, steps := 1-2*Square(us), p.pawnTargets(pinned).And(targets)
	promoting, plain := steps.And(zone[us]).And(wanted[ProPawn]), steps.And(liveSquares[NewPiece(us, Pawn)]).And(wanted[Pawn])
	for b := promoting.Or(plain); b.Any(); {
		to, b = b.Pop()
		l.pushIf(promoting.Has(to), NewMove(to+behind, to, true))
		l.pushIf(plain.Has(to), NewMove(to+behind, to, false))
	}
	for b := p.ByColor(us).Without(p.sets[Pawn]); b.Any(); {
		from, b = b.Pop()
		piece := p.At(from)
		kind := piece.Kind()
		moves := pseudoAttacks[piece][from].And(targets).And(wanted[kind].Or(wanted[kind.Promoted()]))
		if !moves.Any() {
			continue
		}
		if piece.Slides() {
			moves = Attacks(piece, from, p.occupied).And(moves)
		}
		if pinned.Has(from) {
			moves = moves.And(ray(p.king, from))
		}
		base := Move(from) << 7
		if kind < Gold {
			l.add(base|promoteFlag, moves.And(promotions(us, from)).And(wanted[kind.Promoted()]))
		}
		l.add(base, moves.And(liveSquares[piece]).And(wanted[kind]))
	}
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
	l.pushIf(piece.Kind() < Gold && promotions(piece.Color(), from).Has(to), NewMove(from, to, true))
	l.pushIf(liveSquares[piece%NumPieces].Has(to), NewMove(from, to, false))
}

// pushIf adds a move if it is wanted, without a branch.
func (l *MoveList) pushIf(wanted bool, m Move) {
	n := l.n
	if l.moves[n%listSize] = m; wanted {
		n++
	}
	l.n = n
}

// addDrops adds the drops on those of the targets, which must be empty, that are wanted.
func (p *Position) addDrops(l *MoveList, targets Bitboard, wanted *Destinations) {
	for held := p.Hand(p.side).Kinds(); held != 0; held &= held - 1 {
		kind := Kind(bits.TrailingZeros16(held)) & 7
		squares := targets.And(wanted[kind]).And(liveSquares[NewPiece(p.Side(), kind)])
		if kind == Pawn {
			squares = p.pawnDrops(squares)
		}
		l.add(NewDrop(kind, 0), squares)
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
