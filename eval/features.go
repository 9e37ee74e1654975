package eval

import "github.com/onekingshogi/oneking/rules"

// Term says that a feature of the linear model occurs Count times. A negative
// count means that it is the opponent's.
type Term struct {
	Feature uint16
	Count   int16
}

// Where each group of features starts. A "side" is 0 for the mover and 1 for
// the opponent: having the move changes what most things near the King are worth.
const (
	tempoAt     = 0
	boardAt     = tempoAt + 1                     // kind
	handAt      = boardAt + 13                    // kind
	holdingAt   = handAt + 7                      // side, kind, one or more
	kingAt      = holdingAt + 2*7*2               // half-board square
	escapesAt   = kingAt + 45                     // side, number
	counterAt   = escapesAt + 2*9                 // side, number
	pinnedAt    = counterAt + 2*9                 // side
	discoveryAt = pinnedAt + 2                    // side
	threatAt    = discoveryAt + 2                 // side, kind, the other's escapes
	dropCheckAt = threatAt + 2*7*escapeLevels     // likewise
	neighbourAt = dropCheckAt + 2*7*escapeLevels  // direction, state
	squareAt    = neighbourAt + 5*neighbourStates // class, half-board square
	relativeAt  = squareAt + numClasses*45        // side, class, files aside, ranks ahead

	// NumFeatures is the number of features of the linear model.
	NumFeatures = relativeAt + 2*numClasses*9*17
)

// AppendTerms appends the features of p to dst. A feature may come more than
// once. The linear value of p is the sum of each Count times its weight.
func AppendTerms(dst []Term, p *rules.Position) []Term {
	mover := p.Side()
	var material [holdingAt]int16
	for c := range rules.Color(2) {
		for b := p.ByColor(c); b.Any(); {
			var s rules.Square
			s, b = b.Pop()
			piece := p.At(s)
			term := boardTerm(mover, piece)
			material[term.Feature] += term.Count
			dst = append(dst, squareTerm(mover, piece, s), relativeTerm(mover, piece, offsetOf(s, p.King())))
		}
		for held := p.Hand(c).Kinds(); held != 0; held &= held - 1 {
			kind := firstKind(held)
			term, holding := handTerms(mover, rules.NewPiece(c, kind), p.Hand(c).Count(kind))
			material[term.Feature] += term.Count
			dst = append(dst, holding)
		}
	}
	for feature, count := range material {
		if count != 0 {
			dst = append(dst, Term{uint16(feature), count})
		}
	}
	var groups zoneGroups
	groups.load(p, p.AttackMaps())
	for _, group := range &groups {
		dst = appendGroup(dst, group)
	}
	return dst
}

func sideOf(mover, c rules.Color) int { return int(mover^c) & 1 }

func signOf(mover, c rules.Color) int16 { return int16(1 - 2*sideOf(mover, c)) }

func boardTerm(mover rules.Color, piece rules.Piece) Term {
	return Term{uint16(boardFeature(piece.Kind())), signOf(mover, piece.Color())}
}

func boardFeature(k rules.Kind) int {
	if k > rules.King {
		k--
	}
	return boardAt + int(k-rules.Pawn)
}

// handTerms returns the features of holding n > 0 of a piece.
func handTerms(mover rules.Color, piece rules.Piece, n int) (material, holding Term) {
	kind := int(piece.Kind() - rules.Pawn)
	return Term{uint16(handAt + kind), int16(n) * signOf(mover, piece.Color())},
		Term{uint16(holdingAt + (sideOf(mover, piece.Color())*7+kind)*2 + min(n, 2) - 1), 1}
}

// halfSquares holds each square as each player sees it, folded onto files 1 to 5.
var halfSquares = func() (table [2][128]uint8) {
	for s := range rules.Square(rules.NumSquares) {
		table[rules.Sente][s] = uint8(min(s, s.Mirror()))
		table[rules.Gote][s] = uint8(min(s.Flip(), s.Flip().Mirror()))
	}
	return table
}()

func halfSquare(c rules.Color, s rules.Square) int { return int(halfSquares[c&1][s&127]) }

func squareTerm(mover rules.Color, piece rules.Piece, s rules.Square) Term {
	return Term{uint16(squareAt + classOf[piece.Kind()]*45 + halfSquare(piece.Color(), s)), signOf(mover, piece.Color())}
}

func relativeTerm(mover rules.Color, piece rules.Piece, offset int) Term {
	if piece.Color() == rules.Gote {
		offset = numOffsets - 1 - offset
	}
	aside, rank := offset/17-8, offset%17
	row := sideOf(mover, piece.Color())*numClasses + classOf[piece.Kind()]
	return Term{uint16(relativeAt + (row*9+max(aside, -aside))*17 + rank), 1}
}
