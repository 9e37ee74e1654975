package eval

import (
	"math/bits"

	"github.com/onekingshogi/oneking/rules"
)

// Where each group of the network's input rows starts. Rows are numbered as
// Sente sees the board; ViewRow gives the other views.
//
// Escapes, counter-checks, drop checks and threats are the extra rows: they are their own
// mirror images, and are summed for each evaluation. The rest are kept in an accumulator.
//
// A network with attack inputs has the last two groups. It does not use the
// neighbours' rows, since the area's say all that they do.
const (
	placeRows     = 0                                      // owner, class or promoted small piece, square
	handRows      = placeRows + 2*(numClasses+1)*81        // owner, kind, which one of the kind
	relativeRows  = handRows + 2*heldPieces                // owner, class, offset from the King
	kingRows      = relativeRows + 2*numClasses*numOffsets // square
	neighbourRows = kingRows + 81                          // bit of the ring, state
	escapeRows    = neighbourRows + 9*neighbourStates      // owner, number
	counterRows   = escapeRows + 2*9                       // owner, number
	dropCheckRows = counterRows + 2*9                      // owner, kind, the other's escapes
	areaRows      = dropCheckRows + 2*7*escapeLevels       // one of 5 by 5 offsets from the King, state
	threatRows    = areaRows + 5*5*areaStates              // owner, class or promoted small piece, state

	// NetInputs is the number of input rows of a network with attack inputs.
	NetInputs = threatRows + 2*(numClasses+1)*threatStates
	// NetBasicInputs is the number of those, from the first, that every network has.
	NetBasicInputs = areaRows

	heldPieces = 38
	// maxKeptRows counts a place and a relative row for each piece, the King, its area or its neighbours, and the bias.
	// A position with more pieces than a set has goes without its area if that would not fit: see crowded.
	maxKeptRows = max(2*heldPieces+1+24+1, 2*rules.MaxPieces+1+8+1)
	// maxExtraRows counts the escapes, counter-checks, drop checks and threats.
	maxExtraRows = 2 + 2 + 2*6 + rules.MaxPieces
)

func numInputs(attacks bool) int {
	if attacks {
		return NetInputs
	}
	return NetBasicInputs
}

// firstHeld numbers each kind's first piece in a shogi set. It ends with the size of the set.
var firstHeld = [9]int{rules.Pawn: 0, rules.Lance: 18, rules.Knight: 22, rules.Silver: 26, rules.Bishop: 30, rules.Rook: 32, rules.Gold: 34, heldPieces}

// placeBase, relativeBase and threatBase hold the first row of each piece.
var placeBase, relativeBase, threatBase = func() (place, relative, threat [rules.NumPieces]uint16) {
	eachPiece(func(piece rules.Piece) {
		owner, class := int(piece.Color()), classOf[piece.Kind()]
		relative[piece] = uint16(relativeRows + (owner*numClasses+class)*numOffsets)
		if rules.ProPawn <= piece.Kind() && piece.Kind() <= rules.ProSilver {
			class = numClasses // it moves like a gold, but is worth less to take
		}
		place[piece] = uint16(placeRows + (owner*(numClasses+1)+class)*81)
		threat[piece] = uint16(threatRows + (owner*(numClasses+1)+class)*threatStates)
	})
	return place, relative, threat
}()

// isNear reports whether an offset from the King is close enough for every piece
// to have a relative row. Bishops and rooks have one at any offset.
func isNear(files, ranks int) bool { return max(files, -files, ranks, -ranks) <= 3 }

// nearSquares holds the squares that are near each square.
var nearSquares = func() (table [rules.NumSquares]rules.Bitboard) {
	for king := range rules.Square(rules.NumSquares) {
		for s := range rules.Square(rules.NumSquares) {
			if s != king && isNear(s.File()-king.File(), s.Rank()-king.Rank()) {
				table[king] = table[king].Or(s.Bitboard())
			}
		}
	}
	return table
}()

func placeRow(piece rules.Piece, s rules.Square) uint16 {
	return placeBase[piece%rules.NumPieces] + uint16(s)
}

// handRow returns the row of the piece that joins n others of its kind in a hand.
// Those beyond a shogi set repeat the last row.
func handRow(c rules.Color, k rules.Kind, n int) uint16 {
	return uint16(handRows + int(c)*heldPieces + min(firstHeld[k&7]+n, firstHeld[k&7+1]-1))
}

// rowList holds some of a network's rows.
type rowList struct {
	n    uint8
	rows [256]uint16
}

func (l *rowList) add(row int) {
	l.rows[l.n] = uint16(row)
	l.n++
}

func (l *rowList) all() []uint16 { return l.rows[:l.n] }

// addPieceRows adds the rows that do not depend on the King.
func (l *rowList) addPieceRows(p *rules.Position) {
	for c := range rules.Color(2) {
		for b := p.ByColor(c); b.Any(); {
			var s rules.Square
			s, b = b.Pop()
			l.add(int(placeRow(p.At(s), s)))
		}
		for held := p.Hand(c).Kinds(); held != 0; held &= held - 1 {
			k := firstKind(held)
			for n := range p.Hand(c).Count(k) {
				l.add(int(handRow(c, k, n)))
			}
		}
	}
}

// relativePieces returns the pieces that have a relative row.
func relativePieces(p *rules.Position) rules.Bitboard {
	return nearSquares[p.King()].And(p.Occupied()).Or(p.ByType(rules.Bishop)).Or(p.ByType(rules.Rook))
}

// crowded reports whether p's pieces have so many rows that the area's would exceed maxKeptRows.
// That takes more pieces than a shogi set has, and over 30 of them near the King or sliding.
func crowded(p *rules.Position) bool {
	return p.CountPieces()+relativePieces(p).Count()+1+24+1 > maxKeptRows
}

// addKingRows adds the King's square, and the pieces by their offset from it.
func (l *rowList) addKingRows(p *rules.Position) {
	king := p.King()
	for b := relativePieces(p); b.Any(); {
		var s rules.Square
		s, b = b.Pop()
		l.add(int(relativeBase[p.At(s)]) + offsetOf(s, king))
	}
	l.add(kingRows + int(king))
}

// addNeighbourRows adds the rows of those of the King's neighbours that are attacked. States
// is what kingZone.states gives for Sente, and squares has bit 4n set for each neighbour n wanted.
func (l *rowList) addNeighbourRows(states, squares uint64) {
	for squares &= (states | states>>1) & everyFourthBit; squares != 0; squares &= squares - 1 {
		shift := bits.TrailingZeros64(squares) & 63
		l.add(neighbourRows + shift/4*neighbourStates + int(states>>shift&15))
	}
}

const everyFourthBit = 0x1_1111_1111

// addEscapeRows adds each player's escapes, counter-checks and drop checks.
func (l *rowList) addEscapeRows(p *rules.Position, z *kingZone) {
	escapes := [2]rules.Ring{z.escapes(rules.Sente), z.escapes(rules.Gote)}
	for c := range rules.Color(2) {
		l.add(escapeRows + int(c)*9 + popCount(escapes[c]))
		l.add(counterRows + int(c)*9 + popCount(escapes[c]&z.control[c]))
		for kinds := z.dropCheckers(p, c); kinds != 0; kinds &= kinds - 1 {
			l.add(dropCheckRows + (int(c)*7+int(firstKind(kinds)-rules.Pawn))*escapeLevels + min(popCount(escapes[c.Other()&1]), escapeLevels-1))
		}
	}
}

// setAllRows lists every active row, and returns how many come before the extra ones.
func (l *rowList) setAllRows(p *rules.Position, attacks bool) (kept uint8) {
	l.n = 0
	l.addPieceRows(p)
	l.addKingRows(p)
	maps := p.AttackMaps()
	var z kingZone
	z.load(p, maps)
	if attacks {
		var area kingArea
		area.load(p, maps)
		l.addAreaRows(&area, area.attacked())
		kept = l.n
		l.addThreatRows(p, maps)
	} else {
		l.addNeighbourRows(z.states(rules.Sente), everyFourthBit)
		kept = l.n
	}
	l.addEscapeRows(p, &z)
	return kept
}

// AppendInputs appends to dst the active rows for p, of a network with or without attack
// inputs. They are in view 0, which is Sente's. Pieces that are threatened alike repeat a row,
// as do those in hand beyond a shogi set.
func AppendInputs(dst []uint16, p *rules.Position, attacks bool) []uint16 {
	var l rowList
	l.setAllRows(p, attacks)
	return append(dst, l.rows[:l.n]...)
}

// ViewRow returns the row that stands in another view for a row of view 0.
// View 1 is the mirror image, view 2 Gote's, and view 3 its mirror image.
func ViewRow(row uint16, view int) uint16 { return views[row][view] }

var views = func() (table [NetInputs][4]uint16) {
	for row := range NetInputs {
		mirrored, turned := symmetries(row)
		both, _ := symmetries(turned)
		table[row] = [4]uint16{uint16(row), uint16(mirrored), uint16(turned), uint16(both)}
	}
	return table
}()

// symmetries returns a row's mirror image, and the row as the other player sees it.
func symmetries(row int) (mirrored, turned int) {
	// swap exchanges the halves of a group whose first index is the owner.
	swap := func(start, end int) int { return start + (row-start+(end-start)/2)%(end-start) }
	// square mirrors and turns a cell of a side × side grid, numbered file by file.
	square := func(cell, side, swapped int) (int, int) {
		return row - cell + (side-1-cell/side)*side + cell%side, swapped - cell + side*side - 1 - cell
	}
	switch {
	case row < handRows:
		return square(row%81, 9, swap(placeRows, handRows))
	case row < relativeRows:
		return row, swap(handRows, relativeRows)
	case row < kingRows:
		return square((row-relativeRows)%numOffsets, 17, swap(relativeRows, kingRows))
	case row < neighbourRows:
		return square(row-kingRows, 9, row)
	case row < escapeRows:
		bit, state := (row-neighbourRows)/neighbourStates, (row-neighbourRows)%neighbourStates
		return neighbourRows + ((2-bit/3)*3+bit%3)*neighbourStates + state,
			neighbourRows + (8-bit)*neighbourStates + (state&0b0101<<1 | state&0b1010>>1)
	case row < counterRows:
		return row, swap(escapeRows, counterRows)
	case row < dropCheckRows:
		return row, swap(counterRows, dropCheckRows)
	case row < areaRows:
		return row, swap(dropCheckRows, areaRows)
	case row < threatRows:
		cell, state := (row-areaRows)/areaStates, (row-areaRows)%areaStates
		return areaRows + ((4-cell/5)*5+cell%5)*areaStates + state,
			areaRows + (24-cell)*areaStates + (3-state/9)%3*9 + state%3*3 + state/3%3
	}
	return row, swap(threatRows, NetInputs)
}
