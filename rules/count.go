package rules

import "math/bits"

// CountMoves returns the number of legal moves, without listing them.
func (p *Position) CountMoves() int {
	if p.amended() {
		return p.countAmended()
	}
	if !p.InCheck() {
		n := p.countBoardMoves(allSquares.Without(p.ByColor(p.side)))
		if p.Hand(p.side) != 0 {
			n += p.countDrops(p.empty())
		}
		return n
	}
	n := bits.OnesCount16(uint16(p.kingMoves(p.RingAttacks(p.side.Other()))))
	if checker, ok := p.singleChecker(); ok {
		gap := between(p.king, checker)
		n += p.countBoardMoves(gap.Or(p.checkers)) + p.countDrops(gap)
	}
	return n
}

// countBoardMoves counts what addBoardMoves adds. It takes the pieces kind by
// kind, so that the loops hold no choice between them.
func (p *Position) countBoardMoves(targets Bitboard) int {
	us, pinned := p.Side(), p.pinned()
	own := (*[16][NumSquares]Bitboard)(pseudoAttacks[NewPiece(us, NoKind):])
	free := p.ByColor(us).Without(pinned).Without(p.sets[promotedSliders])
	var from Square

	pawns := p.pawnTargets(pinned).And(targets)
	n := pawns.Count()
	if twice := pawns.And(zone[us]); twice.Any() {
		n += twice.And(liveSquares[NewPiece(us, Pawn)]).Count()
	}
	for b := free.And(p.sets[Gold]); b.Any(); {
		from, b = b.Pop()
		n += own[Gold][from].And(targets).CountNear()
	}
	// From its own three ranks, no knight or silver reaches the promotion zone.
	home := free.And(zone[us.Other()])
	for b := home.And(p.sets[Knight].Or(p.sets[Silver])); b.Any(); {
		from, b = b.Pop()
		n += own[p.board[from].Kind()][from].And(targets).CountNear()
	}
	lanceTwice := zone[us].And(liveSquares[NewPiece(us, Lance)])
	for b := free.And(p.sets[Lance]); b.Any(); {
		from, b = b.Pop()
		moves := lines[from].fileAttacks(p.occupied).And(own[Lance][from]).And(targets)
		n += moves.CountNear() + moves.And(lanceTwice).CountNear()
	}
	for b := free.And(p.sets[Bishop]); b.Any(); {
		from, b = b.Pop()
		moves := bishopAttacks(from, p.occupied).And(targets)
		n += moves.Count() + moves.And(promotions(us, from)).Count()
	}
	for b := free.And(p.sets[Rook]); b.Any(); {
		from, b = b.Pop()
		moves := rookAttacks(from, p.occupied).And(targets)
		n += moves.Count() + moves.And(promotions(us, from)).Count()
	}

	advanced := free.Without(home).And(p.sets[Knight].Or(p.sets[Silver]))
	for b := p.ByColor(us).Without(free).Without(p.sets[Pawn]).Or(advanced); b.Any(); {
		from, b = b.Pop()
		piece := p.At(from)
		moves := Attacks(piece, from, p.occupied).And(targets)
		if pinned.Has(from) {
			moves = moves.And(ray(p.king, from))
		}
		n += moves.And(liveSquares[piece]).Count()
		if piece.Kind() < Gold {
			n += moves.And(promotions(us, from)).Count()
		}
	}
	return n
}

func (p *Position) countDrops(targets Bitboard) int {
	hand, n := p.Hand(p.side), 0
	if hand.Count(Pawn) > 0 {
		n = p.pawnDrops(targets).Count()
	}
	for k := Lance; k <= Gold; k++ {
		if hand.Count(k) > 0 {
			n += targets.And(liveSquares[NewPiece(p.Side(), k)]).Count()
		}
	}
	return n
}

// Perft returns the number of legal move sequences of a length. It ignores
// repetition.
func Perft(p *Position, depth int) uint64 {
	switch {
	case depth <= 0:
		return 1
	case depth == 1:
		return uint64(p.CountMoves())
	}
	var l MoveList
	var next Position
	var leaves uint64
	p.Generate(&l)
	for _, m := range l.Moves() {
		if p.Play(m, &next); depth == 2 {
			leaves += uint64(next.CountMoves())
		} else {
			leaves += Perft(&next, depth-1)
		}
	}
	return leaves
}
