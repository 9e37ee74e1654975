package rules

// AttackMap holds the squares that one player attacks. Pins are ignored, and lines pass
// through the King, so a King move that takes nothing leaves the map as it was.
type AttackMap struct {
	// Once holds the squares that at least one piece attacks, and Twice those that several do.
	Once, Twice Bitboard
	// Each of these holds the squares that are attacked by that kind or a cheaper one. Lances
	// rank with knights, and silvers with all that move like a gold.
	UpToPawn, UpToKnight, UpToGold Bitboard
}

// AttackMaps holds each player's AttackMap, by Color.
type AttackMaps [2]AttackMap

// AttackMaps returns what each player attacks.
func (p *Position) AttackMaps() *AttackMaps {
	m := new(AttackMaps)
	m.Load(p)
	return m
}

// loadGo is the portable twin of Load.
func (m *AttackMaps) loadGo(p *Position) {
	m[Sente].load(p, Sente)
	m[Gote].load(p, Gote)
}

// tally counts the attacks on each square, up to two.
type tally struct{ once, twice Bitboard }

func (t tally) add(b Bitboard) tally { return tally{t.once.Or(b), t.twice.Or(t.once.And(b))} }

// load moves all the pieces that step as sets, and looks up each sliding piece.
func (m *AttackMap) load(p *Position, c Color) {
	own, occupied := p.colors[c&1], p.occupied.xor(p.king.Bitboard())
	silvers, golds := p.sets[Silver].And(own), p.sets[Gold].And(own)
	pawns, knights := p.sets[Pawn].And(own).forward(c), p.sets[Knight].And(own).forward(c).forward(c)
	ahead := silvers.Or(golds).And(liveSquares[NewPiece(c, Pawn)]).forward(c)
	canRetreat := liveSquares[NewPiece(c.Other(), Pawn)]

	// Each piece first steps along its file. Then wide spreads to both sides.
	wide := tally{once: knights}.add(ahead).add(golds).add(silvers.And(canRetreat).forward(c.Other()))
	t := tally{wide.once.left(), wide.twice.left().Or(wide.twice.right())}.
		add(wide.once.right()).add(pawns).add(ahead).add(golds.And(canRetreat).forward(c.Other()))

	cheap := pawns.Or(knights.left()).Or(knights.right())
	var from Square
	for b := p.sets[Lance].And(own); b.Any(); {
		from, b = b.Pop()
		attacks := lines[from].fileAttacks(occupied).And(PseudoAttacks(NewPiece(c, Lance), from))
		t, cheap = t.add(attacks), cheap.Or(attacks)
	}
	m.UpToPawn, m.UpToKnight, m.UpToGold = pawns, cheap, t.once
	for b := p.sets[Bishop].Or(p.sets[Rook]).And(own); b.Any(); {
		from, b = b.Pop()
		t = t.add(Attacks(p.At(from), from, occupied))
	}
	m.Once, m.Twice = t.once, t.twice
}

// left moves every square to the next higher file.
func (b Bitboard) left() Bitboard { return Bitboard{b.lo << 9, b.hi<<9 | b.lo>>54}.And(allSquares) }

// right moves every square to the next lower file.
func (b Bitboard) right() Bitboard { return Bitboard{b.inner(), b.hi >> 9} }
