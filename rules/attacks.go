package rules

// Only files 2 to 8 can block a rank or a diagonal, and those fit one word. A
// multiplication gathers a line's squares from it into seven bits, which index
// one small table that all lines share.
type line struct {
	squares  Bitboard
	blockers uint64 // the line's squares within the inner word
	gather   uint64
}

type sliderLines struct {
	rank, rising, falling line
	file                  Bitboard
	// across and along are the table rows for this square's file and rank.
	across *[128]Bitboard
	along  *[128]uint16
	shift  uint // of the file within its word
}

var (
	lines [NumSquares]sliderLines
	// filesReached holds, by file and blockers, all squares of the files reached.
	filesReached [9][128]Bitboard
	// ranksReached holds, by rank and blockers, a bit for each rank reached.
	ranksReached [9][128]uint16
)

func initSliders() {
	for at := range 9 {
		for blockers := range 128 {
			reached := walk(Square(at), Sente, orthogonal[:2], Bitboard{lo: uint64(blockers) << 1}).lo
			ranksReached[at][blockers] = uint16(reached)
			filesReached[at][blockers] = squaresWhere(func(s Square) bool { return reached>>(s/9)&1 != 0 })
		}
	}
	for s := range Square(NumSquares) {
		lines[s] = sliderLines{
			rank: newLine(s, orthogonal[2:]), rising: newLine(s, diagonal[:2]), falling: newLine(s, diagonal[2:]),
			file:   walk(s, Sente, orthogonal[:2], Bitboard{}),
			across: &filesReached[s/9], along: &ranksReached[s%9],
			shift: uint(s/9) % 7 * 9,
		}
	}
}

func newLine(s Square, offsets []offset) line {
	l := line{squares: walk(s, Sente, offsets, Bitboard{})}
	l.blockers = l.squares.inner()
	for w := l.blockers; w != 0; w &= w - 1 {
		bit := lowest(w)
		l.gather |= 1 << (57 + bit/9 - bit)
	}
	return l
}

// inner returns files 2 to 8 as one word.
func (b Bitboard) inner() uint64 { return b.lo>>9 | b.hi&511<<54 }

func (l *line) attacks(across *[128]Bitboard, inner uint64) Bitboard {
	return across[inner&l.blockers*l.gather>>57].And(l.squares)
}

func (l *sliderLines) fileAttacks(occupied Bitboard) Bitboard {
	blockers := (occupied.lo&l.file.lo | occupied.hi&l.file.hi) >> (l.shift & 63)
	reached := uint64(l.along[blockers>>1&127]) << (l.shift & 63)
	return Bitboard{reached & l.file.lo, reached & l.file.hi}
}

func bishopAttacks(from Square, occupied Bitboard) Bitboard {
	l, inner := &lines[from], occupied.inner()
	return l.rising.attacks(l.across, inner).Or(l.falling.attacks(l.across, inner))
}

func rookAttacks(from Square, occupied Bitboard) Bitboard {
	l := &lines[from]
	return l.rank.attacks(l.across, occupied.inner()).Or(l.fileAttacks(occupied))
}

// Attacks returns what a piece on a square attacks, given the occupied squares.
func Attacks(p Piece, from Square, occupied Bitboard) Bitboard {
	far := PseudoAttacks(p, from)
	switch p.Kind() {
	case Lance:
		return far.And(lines[from].fileAttacks(occupied))
	case Bishop, Horse:
		return far.And(bishopAttacks(from, occupied).Or(pseudoAttacks[theKing][from]))
	case Rook, Dragon:
		return far.And(rookAttacks(from, occupied).Or(pseudoAttacks[theKing][from]))
	}
	return far
}

// origin holds where one player's pieces must stand to attack a square.
type origin struct{ pawn, knight, silver, gold, lance, bishop, rook Bitboard }

// origins repeats parts of pseudoAttacks, so that a square's sets lie side by side.
var origins [NumSquares][2]origin

func initOrigins() {
	for to := range Square(NumSquares) {
		for c := range Color(2) {
			// A piece attacks a square if the opponent's like piece would attack it from there.
			back := func(k Kind) Bitboard { return pseudoAttacks[NewPiece(c.Other(), k)][to] }
			origins[to][c] = origin{back(Pawn), back(Knight), back(Silver), back(Gold), back(Lance), back(Bishop), back(Rook)}
		}
	}
}

// Attackers returns c's pieces that attack a square when the given squares are
// occupied. Pins are ignored.
func (p *Position) Attackers(c Color, to Square, occupied Bitboard) Bitboard {
	from, own := &origins[to][c&1], p.colors[c&1]
	attackers := from.pawn.And(p.sets[Pawn]).
		Or(from.knight.And(p.sets[Knight])).
		Or(from.silver.And(p.sets[Silver].Or(p.sets[promotedSliders]))).
		Or(from.gold.And(p.sets[Gold].Or(p.sets[promotedSliders]))).
		And(own)
	snipers := from.lance.And(p.sets[Lance]).Or(from.bishop.And(p.sets[Bishop])).Or(from.rook.And(p.sets[Rook])).And(own) // a call would cost as much
	for gaps := &gaps[to]; snipers.Any(); {
		var s Square
		if s, snipers = snipers.Pop(); !gaps[s].And(occupied).Any() {
			attackers = attackers.Or(s.Bitboard())
		}
	}
	return attackers
}

// Blockers returns the pieces, of either player, that alone stand between the
// King and one of c's sliding pieces. The opponent's are pinned, and c's own
// give check by moving away.
func (p *Position) Blockers(c Color) Bitboard {
	king, o := p.king, &origins[p.king][c&1]
	snipers := o.lance.And(p.sets[Lance]).Or(o.bishop.And(p.sets[Bishop])).Or(o.rook.And(p.sets[Rook])).And(p.colors[c&1])
	var found Bitboard
	for snipers.Any() {
		var from Square
		from, snipers = snipers.Pop()
		if blockers := between(king, from).And(p.occupied); !blockers.Several() {
			found = found.Or(blockers)
		}
	}
	return found
}
