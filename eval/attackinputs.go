package eval

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

const (
	// areaStates counts who stands on a square (nobody, Sente, Gote), times Sente's
	// attackers of it (none, one, more), times Gote's.
	areaStates = 3 * 3 * 3
	// threatStates counts a piece's cheapest attacker (pawn; lance or knight; silver or
	// gold; bishop or rook; none), times whether it is defended.
	threatStates = 5 * 2
)

// kingArea describes the squares within two of the King, by player. It leaves out
// the pieces on squares that nobody attacks, since those squares have no row.
type kingArea struct{ army, once, twice [2]rules.Area }

func (a *kingArea) load(p *rules.Position, maps *rules.AttackMaps) {
	if p.CountPieces() > heldPieces && crowded(p) {
		*a = kingArea{}
		return
	}
	for c := range rules.Color(2) {
		a.once[c], a.twice[c] = p.AreaOf(maps[c].Once), p.AreaOf(maps[c].Twice)
	}
	for c := range rules.Color(2) {
		a.army[c] = p.AreaOf(p.ByColor(c)) & a.attacked()
	}
}

func (a *kingArea) attacked() rules.Area { return a.once[0] | a.once[1] }

// differences returns the squares whose states differ.
func (a *kingArea) differences(b *kingArea) rules.Area {
	return (a.army[0] ^ b.army[0]) | (a.army[1] ^ b.army[1]) | (a.once[0] ^ b.once[0]) | (a.once[1] ^ b.once[1]) |
		(a.twice[0] ^ b.twice[0]) | (a.twice[1] ^ b.twice[1])
}

// addAreaRows adds the rows of those of some squares that are attacked.
func (l *rowList) addAreaRows(a *kingArea, squares rules.Area) {
	n := l.n
	for squares &= a.attacked(); squares != 0; squares &= squares - 1 {
		bit := bits.TrailingZeros64(uint64(squares)) & 63
		at := func(set rules.Area) uint16 { return uint16(set >> bit & 1) }
		state := (at(a.army[0])+2*at(a.army[1]))*9 + (at(a.once[0])+at(a.twice[0]))*3 + at(a.once[1]) + at(a.twice[1])
		l.rows[n] = areaBase[bit] + state
		n++
	}
	l.n = n
}

// areaBase holds the first row of each bit of an Area.
var areaBase = func() (table [64]uint16) {
	for bit := range table {
		table[bit] = uint16(areaRows + (bit-bit/9*4)*areaStates)
	}
	return table
}()

// addThreatRows adds a row for each attacked piece, and for each undefended silver or better.
func (l *rowList) addThreatRows(p *rules.Position, maps *rules.AttackMaps) {
	sente, gote := p.ByColor(rules.Sente), p.ByColor(rules.Gote)
	s, g := &maps[rules.Sente], &maps[rules.Gote]
	pieces := func(ofSente, ofGote rules.Bitboard) rules.Bitboard { return sente.And(ofSente).Or(gote.And(ofGote)) }
	var t [2]threats
	attacked, defended := pieces(g.Once, s.Once), pieces(s.Once, g.Once)
	t[0].defended, t[1].defended = defended.Words()
	valuable := p.ByType(rules.Silver).Or(p.ByType(rules.Gold)).Or(p.ByType(rules.Bishop)).Or(p.ByType(rules.Rook))
	t[0].pieces, t[1].pieces = valuable.Without(defended).Or(attacked).Words()
	t[0].attacked, t[1].attacked = attacked.Words()
	cheap := pieces(g.UpToKnight, s.UpToKnight)
	t[0].cheap, t[1].cheap = cheap.Words()
	t[0].odd, t[1].odd = pieces(g.UpToGold, s.UpToGold).Without(cheap).Or(pieces(g.UpToPawn, s.UpToPawn)).Words()
	l.addThreats(p, &t[0], 0)
	l.addThreats(p, &t[1], rules.LowSquares)
}

// threats describes the pieces that have a threat row, in one word of a Bitboard.
type threats struct {
	pieces, attacked, defended uint64
	cheap, odd                 uint64 // the two bits of the cheapest attacker's rank, counted from the dearest
}

// addThreats adds the rows of a word whose lowest bit stands for the square first.
func (l *rowList) addThreats(p *rules.Position, t *threats, first rules.Square) {
	n := l.n
	for w := t.pieces; w != 0; w &= w - 1 {
		bit := bits.TrailingZeros64(w) & 63
		at := func(set uint64) uint16 { return uint16(set >> bit & 1) }
		l.rows[n] = threatBase[p.At(first+rules.Square(bit))] + (4-at(t.attacked)-2*at(t.cheap)-at(t.odd))*2 + at(t.defended)
		n++
	}
	l.n = n
}

// neighbourRowOf returns the row that a network without attack inputs has in place of an area
// row. There is none for a square that is not next to the King, or that nobody attacks.
func neighbourRowOf(row int) (neighbour int, ok bool) {
	cell, state := (row-areaRows)/areaStates, (row-areaRows)%areaStates
	files, ranks := cell/5-2, cell%5-2
	control := min(state/3%3, 1) | min(state%3, 1)<<1
	return neighbourRows + (3*(files+1)+ranks+1)*neighbourStates + state/9<<2 + control,
		max(files, -files, ranks, -ranks) == 1 && control != 0
}
