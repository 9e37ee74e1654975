package rules

// Play writes to next the position after m, which must be legal. Next may be p.
func (p *Position) Play(m Move, next *Position) {
	*next = *p
	next.apply(m)
}

// Pass writes to next the position after the side to move, which must not be
// in check, does nothing. No rule allows that; a search uses it to find threats.
func (p *Position) Pass(next *Position) {
	*next = *p
	next.side ^= 1
	next.key ^= 1
	next.ban = NoSquare
}

// KeyAfter returns the Key of the position after m, which must be legal, at less
// cost than playing it.
func (p *Position) KeyAfter(m Move) uint64 {
	to, piece := m.To(), p.MovedPiece(m)
	if m.IsDrop() {
		return p.key ^ 1 + pieceKeys[piece][to] - handKeys[piece]
	}
	key := p.key ^ 1 - pieceKeys[piece][m.From()] + pieceKeys[(piece|Piece(m>>14)*Piece(promotion))%NumPieces][to]
	if taken := p.At(to); taken != NoPiece {
		key -= pieceKeys[taken][to]
		if piece != theKing || !p.rules.Has(NoHand) {
			key += handKeys[NewPiece(p.side, taken.Kind().Demoted())%NumPieces]
		}
	}
	return key
}

func (p *Position) apply(m Move) {
	us, from, to := p.side&1, m.From(), m.To()
	toBit, key := to.Bitboard(), p.key^1
	p.side, p.ban, p.checkers = us.Other(), NoSquare, Bitboard{}
	p.number++

	if from > dropBase {
		piece := NewPiece(us, m.Dropped()) % NumPieces
		p.hands[us] -= handOf(piece.Kind())
		p.board[to] = piece
		p.toggle(piece, toBit)
		p.occupied = p.occupied.Or(toBit)
		p.key = key + pieceKeys[piece][to] - handKeys[piece]
		if pseudoAttacks[piece][to].Has(p.king) && !between(p.king, to).And(p.occupied).Any() {
			p.checkers = toBit
		}
		return
	}

	piece, taken, fromBit := p.At(from), p.At(to), from.Bitboard()
	if taken != NoPiece {
		p.toggle(taken, toBit)
		key -= pieceKeys[taken][to]
		if piece != theKing || !p.rules.Has(NoHand) {
			kind := taken.Kind().Demoted()
			p.hands[us] += handOf(kind)
			key += handKeys[NewPiece(us, kind)%NumPieces]
		} else {
			p.pieces--
		}
	}
	key -= pieceKeys[piece][from]
	switch {
	case piece == theKing:
		p.king = to
		if taken == NoPiece && p.rules.Has(Ko) {
			p.ban = from
		}
	case m.Promotes():
		p.toggle(piece, fromBit)
		piece |= Piece(promotion)
		p.toggle(piece, toBit)
	default:
		p.toggle(piece, fromBit.Or(toBit))
	}
	p.key = key + pieceKeys[piece][to]
	p.board[from], p.board[to] = NoPiece, piece
	p.occupied = p.occupied.xor(fromBit).Or(toBit)

	// The mover did not attack the King before. Only this piece can now, or a
	// sliding piece behind the square that it left.
	direct := pseudoAttacks[piece][to].And(p.king.Bitboard())
	behind := ray(p.king, from).And(p.colors[us]).And(p.sliders())
	if piece == theKing || direct.Or(behind).Any() {
		p.checkers = p.Attackers(us, p.king, p.occupied)
	}
}

func (p *Position) sliders() Bitboard { return p.sets[Lance].Or(p.sets[Bishop]).Or(p.sets[Rook]) }
