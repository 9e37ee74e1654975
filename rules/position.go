package rules

import "strings"

// Position is the board, the hands and the side to move, under a set of rules.
// It comes from Start, ParseSFEN or Play; the zero value is not valid.
type Position struct {
	// sets groups the pieces of both players by how they move: Bishop and Rook
	// include their promoted forms, and Gold all that moves like one.
	sets     [8]Bitboard
	colors   [2]Bitboard
	occupied Bitboard // both players' pieces, and the King
	checkers Bitboard
	hands    [2]Hand
	key      uint64
	number   uint32
	king     Square
	ban      Square // where ko forbids the King to go, or NoSquare
	side     Color
	pieces   uint8 // on the board and in hand, without the King
	board    [NumSquares]Piece
	rules    Rules
}

// promotedSliders indexes the set of horses and dragons.
const promotedSliders = 0

var bitboardIndex = [16]Kind{
	Pawn: Pawn, Lance: Lance, Knight: Knight, Silver: Silver, Bishop: Bishop, Rook: Rook, Gold: Gold,
	ProPawn: Gold, ProLance: Gold, ProKnight: Gold, ProSilver: Gold, Horse: Bishop, Dragon: Rook,
}

// StartSFEN is the position in which a game starts.
const StartSFEN = "lnsg1gsnl/1r5b1/ppppppppp/9/4K4/9/PPPPPPPPP/1B5R1/LNSG1GSNL b - 1"

// Start returns the position in which a game starts.
func Start(r Rules) Position {
	p, _ := parseFields(strings.Fields(StartSFEN), r) // tests check that this constant is valid
	return p
}

// Rules returns the rules in force.
func (p *Position) Rules() Rules { return p.rules }

// Side returns the player to move.
func (p *Position) Side() Color { return p.side & 1 }

// King returns the King's square.
func (p *Position) King() Square { return p.king }

// Ban returns the square to which ko forbids moving the King now, or NoSquare.
func (p *Position) Ban() Square { return p.ban }

// InCheck reports whether the opponent of the side to move attacks the King.
func (p *Position) InCheck() bool { return p.checkers.Any() }

// At returns what stands on a square.
func (p *Position) At(s Square) Piece { return p.board[s] % NumPieces }

// Hand returns what c holds.
func (p *Position) Hand(c Color) Hand { return p.hands[c&1] }

// CountPieces returns the number of pieces on the board and in hand, without the King.
func (p *Position) CountPieces() int { return int(p.pieces) }

// Occupied returns the squares of all pieces and the King.
func (p *Position) Occupied() Bitboard { return p.occupied }

// ByColor returns the squares of all c's pieces.
func (p *Position) ByColor(c Color) Bitboard { return p.colors[c&1] }

// ByType returns both players' pieces that move like a kind from Pawn to Gold.
// Horses count as bishops, dragons as rooks, and other promoted pieces as golds.
func (p *Position) ByType(k Kind) Bitboard { return p.sets[k&7] }

// Pieces returns the squares of c's pieces of exactly one kind.
func (p *Position) Pieces(c Color, k Kind) Bitboard {
	found := p.sets[bitboardIndex[k&15]&7].And(p.ByColor(c))
	for rest := found; rest.Any(); {
		var s Square
		if s, rest = rest.Pop(); p.board[s].Kind() != k {
			found = found.xor(s.Bitboard())
		}
	}
	return found
}

// Key returns a hash of the board, the hands and the side to move: of all that
// makes two positions the same for repetition. It is the same on every machine.
func (p *Position) Key() uint64 { return p.key }

// IsCapture reports whether a legal move takes a piece.
func (p *Position) IsCapture(m Move) bool { return p.board[m.To()] != NoPiece }

// MovedPiece returns the piece that a legal move moves or drops, before it promotes.
func (p *Position) MovedPiece(m Move) Piece {
	if m.IsDrop() {
		return NewPiece(p.side, m.Dropped()) % NumPieces
	}
	return p.At(m.From())
}

// toggle adds a piece to the bitboards, or removes it.
func (p *Position) toggle(piece Piece, bit Bitboard) {
	set, army := &p.sets[bitboardIndex[piece&15]&7], &p.colors[piece>>4&1]
	*set, *army = set.xor(bit), army.xor(bit)
	if piece&15 >= Piece(Horse) {
		p.sets[promotedSliders] = p.sets[promotedSliders].xor(bit)
	}
}

// derive fills in all that follows from the board, the hands and the side.
func (p *Position) derive() {
	*p = Position{board: p.board, hands: p.hands, side: p.side, rules: p.rules, number: p.number, ban: p.ban}
	p.key = uint64(p.side)
	for s := range Square(NumSquares) {
		piece := p.board[s]
		if piece == NoPiece {
			continue
		}
		p.key += pieceKeys[piece][s]
		p.occupied = p.occupied.Or(s.Bitboard())
		if piece == theKing {
			p.king = s
		} else {
			p.toggle(piece, s.Bitboard())
			p.pieces++
		}
	}
	for c := range Color(2) {
		for k := Pawn; k <= Gold; k++ {
			p.key += handKeys[NewPiece(c, k)] * uint64(p.hands[c].Count(k))
			p.pieces += uint8(p.hands[c].Count(k))
		}
	}
	p.checkers = p.Attackers(p.side.Other(), p.king, p.occupied)
}

// Mirror returns the position reflected left to right.
func (p *Position) Mirror() Position { return p.transform(Square.Mirror, Sente) }

// Flip returns the position with the board turned and the players exchanged.
func (p *Position) Flip() Position { return p.transform(Square.Flip, Gote) }

func (p *Position) transform(move func(Square) Square, swap Color) Position {
	q := *p
	for s, piece := range p.board {
		if piece != NoPiece && piece != theKing {
			piece = NewPiece(piece.Color()^swap, piece.Kind())
		}
		q.board[move(Square(s))] = piece
	}
	if p.ban != NoSquare {
		q.ban = move(p.ban)
	}
	q.side ^= swap
	q.hands = [2]Hand{p.hands[swap], p.hands[swap.Other()]}
	q.derive()
	return q
}
