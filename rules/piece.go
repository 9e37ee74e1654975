package rules

// Color names a player.
type Color uint8

// Sente moves first, towards rank 1.
const (
	Sente Color = iota
	Gote
)

// Other returns the opponent.
func (c Color) Other() Color { return c ^ 1 }

// String returns "sente" or "gote".
func (c Color) String() string { return [2]string{"sente", "gote"}[c&1] }

func (c Color) title() string { return [2]string{"Sente", "Gote"}[c&1] }

// Kind is a type of piece, without an owner.
type Kind uint8

// Pawn to Gold may be held in hand. Pawn to Rook may promote.
const (
	NoKind Kind = iota
	Pawn
	Lance
	Knight
	Silver
	Bishop
	Rook
	Gold
	King
	ProPawn
	ProLance
	ProKnight
	ProSilver
	Horse
	Dragon
)

const promotion = ProPawn - Pawn

var kindNames = [16]string{
	"none", "pawn", "lance", "knight", "silver", "bishop", "rook", "gold", "king",
	"promoted_pawn", "promoted_lance", "promoted_knight", "promoted_silver", "horse", "dragon",
}

// kindLetters holds the SFEN letter of each unpromoted kind.
const kindLetters = " PLNSBRGK"

const (
	// MaxPieces is the most pieces that a position may have, on the board and in hand, beside
	// the King. A shogi set has 38. The network's 16-bit sums have room for no more.
	MaxPieces = 46
	// MaxMajorPieces is the most of those that may be bishops or rooks. With up to 32 moves
	// for each, and 10 for any other piece, every position's moves fit a MoveList.
	MaxMajorPieces = 12
)

// String returns the kind's English name, such as "promoted_pawn".
func (k Kind) String() string { return kindNames[k&15] }

// Promoted returns what k, from Pawn to Rook, promotes to.
func (k Kind) Promoted() Kind { return k | promotion }

// Demoted returns what k becomes in hand. It is NoKind for the King.
func (k Kind) Demoted() Kind { return k &^ promotion }

// Piece is what stands on a square: a kind with an owner, or the King. It is
// less than NumPieces.
type Piece uint8

const (
	// NoPiece is the content of an empty square.
	NoPiece Piece = 0
	// NumPieces is the length of a table indexed by Piece.
	NumPieces = 32

	theKing = Piece(King)
)

// NewPiece returns c's piece of a kind other than the King.
func NewPiece(c Color, k Kind) Piece { return Piece(c)<<4 | Piece(k) }

// Kind returns the piece's kind.
func (p Piece) Kind() Kind { return Kind(p & 15) }

// Color returns the piece's owner. It means nothing for the King or NoPiece.
func (p Piece) Color() Color { return Color(p >> 4 & 1) }

// Slides reports whether the piece is a lance, a bishop or a rook, or one of the last two promoted.
func (p Piece) Slides() bool {
	const kinds = 1<<Lance | 1<<Bishop | 1<<Rook | 1<<Horse | 1<<Dragon
	return uint32(kinds)>>p.Kind()&1 != 0
}

// String returns the piece as SFEN writes it, such as "+p", or "" for NoPiece.
func (p Piece) String() string {
	if p == NoPiece {
		return ""
	}
	return string(p.append(nil))
}

func (p Piece) append(b []byte) []byte {
	kind := p.Kind()
	if kind > King {
		b = append(b, '+')
		kind = kind.Demoted()
	}
	return append(b, kindLetters[kind]|byte(p.Color())<<5)
}

// Hand is the pieces that a player holds, a byte for each kind.
type Hand uint64

// Count returns how many pieces of a kind from Pawn to Gold the hand holds.
func (h Hand) Count(k Kind) int { return int(uint8(h >> (k & 7 * 8))) }

func handOf(k Kind) Hand { return 1 << (k & 7 * 8) }

// Kinds returns a bit for each kind that the hand holds.
func (h Hand) Kinds() uint16 {
	const ones = 0x0101010101010101
	return uint16((uint64(h) + 0x7F*ones) & (0x80 * ones) * 0x0002040810204081 >> 56)
}
