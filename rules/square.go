package rules

// Square is one of the 81 squares, numbered file by file from 1a, 1b, ... to 9i.
type Square uint8

const (
	// NumSquares is the number of squares on the board.
	NumSquares = 81
	// NoSquare stands for the absence of a square.
	NoSquare Square = NumSquares
)

// NewSquare returns the square on a file and a rank, both from 1 to 9. Rank 1
// is written "a", and is Gote's back rank.
func NewSquare(file, rank int) Square { return Square((file-1)*9 + rank - 1) }

// File returns the square's file, from 1 to 9.
func (s Square) File() int { return int(s)/9 + 1 }

// Rank returns the square's rank, from 1 to 9.
func (s Square) Rank() int { return int(s)%9 + 1 }

// Mirror returns the square reflected left to right.
func (s Square) Mirror() Square { return NewSquare(10-s.File(), s.Rank()) }

// Flip returns the square as the other player sees it: turned half a circle.
func (s Square) Flip() Square { return NumSquares - 1 - s }

// String returns the square in USI form, such as "7g".
func (s Square) String() string { return string(s.append(nil)) }

func (s Square) append(b []byte) []byte { return append(b, '1'+byte(s/9), 'a'+byte(s%9)) }

func onBoard(file, rank int) bool { return 1 <= file && file <= 9 && 1 <= rank && rank <= 9 }

func parseSquare(file, rank byte) (Square, bool) {
	f, r := int(file)-'0', int(rank)-'a'+1
	return NewSquare(f, r), onBoard(f, r)
}
