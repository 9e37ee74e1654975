package rules

// offset is a displacement in files and ranks, as Sente sees it.
type offset struct{ file, rank int }

var (
	orthogonal = []offset{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}
	diagonal   = []offset{{-1, -1}, {1, 1}, {-1, 1}, {1, -1}}
	goldLike   = []offset{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}}
	kingLike   = append(orthogonal[:4:4], diagonal...)

	stepOffsets = [16][]offset{
		Pawn: orthogonal[:1], Knight: {{-1, -2}, {1, -2}}, Silver: append(orthogonal[:1:1], diagonal...),
		Gold: goldLike, ProPawn: goldLike, ProLance: goldLike, ProKnight: goldLike, ProSilver: goldLike,
		King: kingLike, Horse: orthogonal, Dragon: diagonal,
	}
	slideOffsets = [16][]offset{Lance: orthogonal[:1], Bishop: diagonal, Horse: diagonal, Rook: orthogonal, Dragon: orthogonal}
)

var (
	// pseudoAttacks is what a piece attacks on an empty board.
	pseudoAttacks [NumPieces][NumSquares]Bitboard
	// liveSquares is where a piece may stand. Anywhere else it would be dead: it could never move.
	liveSquares [NumPieces]Bitboard
	// zone is where a player promotes.
	zone [2]Bitboard
	// direction tells in which direction the second square lies from the first:
	// one more than an index of kingLike, or 0 if they share no line.
	direction [NumSquares][NumSquares]uint8
	// rays holds the squares in each direction from a square. It is padded so
	// that a masked direction indexes it unchecked.
	rays [NumSquares][16]Bitboard
	gaps [NumSquares][NumSquares]Bitboard // see between
)

func init() {
	for from := range Square(NumSquares) {
		for c := range Color(2) {
			for k := Pawn; k <= Dragon; k++ {
				piece := NewPiece(c, k)
				pseudoAttacks[piece][from] = walk(from, c, stepOffsets[k], allSquares).Or(walk(from, c, slideOffsets[k], Bitboard{}))
				if pseudoAttacks[piece][from].Any() {
					liveSquares[piece] = liveSquares[piece].Or(from.Bitboard())
				}
			}
		}
		for i := range kingLike {
			rays[from][i+1] = walk(from, Sente, kingLike[i:i+1], Bitboard{})
			for rest := rays[from][i+1]; rest.Any(); {
				var to Square
				to, rest = rest.Pop()
				direction[from][to] = uint8(i + 1)
			}
		}
	}
	for a := range Square(NumSquares) {
		for b := range Square(NumSquares) {
			gaps[a][b] = ray(a, b).And(ray(b, a))
		}
	}
	zone[Sente] = squaresWhere(func(s Square) bool { return s.Rank() <= 3 })
	zone[Gote] = squaresWhere(func(s Square) bool { return s.Rank() >= 7 })
	initSliders()
	initOrigins()
	initKingViews()
}

// walk returns the squares that c reaches by repeating each offset up to and
// including the first occupied square.
func walk(from Square, c Color, offsets []offset, occupied Bitboard) Bitboard {
	var b Bitboard
	sign := 1 - 2*int(c)
	for _, o := range offsets {
		for f, r := from.File()+sign*o.file, from.Rank()+sign*o.rank; onBoard(f, r); f, r = f+sign*o.file, r+sign*o.rank {
			b = b.Or(NewSquare(f, r).Bitboard())
			if occupied.Has(NewSquare(f, r)) {
				break
			}
		}
	}
	return b
}

// ray returns the squares from a, exclusive, through b to the edge, or nothing
// if the two share no line.
func ray(a, b Square) Bitboard { return rays[a][direction[a][b]&15] }

// between returns the squares strictly between two that share a line, or nothing.
func between(a, b Square) Bitboard { return gaps[a][b] }

// PseudoAttacks returns what a piece on a square would attack on an empty board.
func PseudoAttacks(p Piece, from Square) Bitboard { return pseudoAttacks[p%NumPieces][from] }
