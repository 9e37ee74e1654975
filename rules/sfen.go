package rules

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// maxMoveNumber leaves room in a Position's counter for any game.
const maxMoveNumber = 1_000_000_000

// SFEN returns the position's text. It leaves out the ko ban.
func (p *Position) SFEN() string { return string(p.AppendSFEN(make([]byte, 0, 128))) }

// AppendSFEN appends the position's text to b.
func (p *Position) AppendSFEN(b []byte) []byte {
	for rank := range 9 {
		gap := byte(0)
		for s := 8*9 + rank; s >= 0; s -= 9 {
			if p.board[s] == NoPiece {
				gap++
				continue
			}
			if gap > 0 {
				b, gap = append(b, '0'+gap), 0
			}
			b = p.board[s].append(b)
		}
		if gap > 0 {
			b = append(b, '0'+gap)
		}
		b = append(b, '/')
	}
	b = append(b[:len(b)-1], ' ', "bw"[p.Side()], ' ')
	if p.hands == [2]Hand{} {
		b = append(b, '-')
	}
	for c := range Color(2) {
		for _, k := range [...]Kind{Rook, Bishop, Gold, Silver, Knight, Lance, Pawn} {
			n := p.hands[c].Count(k)
			if n > 1 {
				b = strconv.AppendInt(b, int64(n), 10)
			}
			if n > 0 {
				b = NewPiece(c, k).append(b)
			}
		}
	}
	return strconv.AppendUint(append(b, ' '), uint64(p.number), 10)
}

// ParseSFEN reads and validates a position. The hands may be in any order, the
// move number may be missing, and quotes may surround the whole.
func ParseSFEN(text string, r Rules) (Position, error) {
	if err := r.Validate(); err != nil {
		return Position{}, err
	}
	return parseFields(strings.Fields(unquote(text)), r)
}

func unquote(text string) string {
	text = strings.TrimSpace(text)
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}} {
		if rest, ok := strings.CutPrefix(text, pair[0]); ok && strings.HasSuffix(rest, pair[1]) {
			return strings.TrimSuffix(rest, pair[1])
		}
	}
	return text
}

func parseFields(fields []string, r Rules) (Position, error) {
	reader := sfenReader{p: Position{rules: r, ban: NoSquare, number: 1}, king: NoSquare}
	if err := reader.read(fields); err != nil {
		return Position{}, input.Errorf("invalid position: %w", err)
	}
	return reader.p, nil
}

type sfenReader struct {
	p    Position
	king Square

	pieces, majorPieces int
}

func (r *sfenReader) read(fields []string) error {
	if len(fields) < 3 {
		return fmt.Errorf("%s is neither startpos nor an SFEN, which has a board, the side to move (b or w) and the hands (- for none)",
			input.Quote(strings.Join(fields, " ")))
	}
	if err := r.board(fields[0]); err != nil {
		return err
	}
	switch fields[1] {
	case "b":
	case "w":
		r.p.side = Gote
	default:
		return fmt.Errorf("the side to move is %s: write b for Sente or w for Gote", input.Quote(fields[1]))
	}
	if err := r.hands(fields[2]); err != nil {
		return err
	}
	if len(fields) > 3 {
		n, err := strconv.ParseUint(fields[3], 10, 32)
		if err != nil || n > maxMoveNumber {
			return fmt.Errorf("%s is no move number", input.Quote(fields[3]))
		}
		r.p.number = max(1, uint32(n))
	}
	if len(fields) > 4 {
		return fmt.Errorf("%s follows the move number, which ends an SFEN", input.Quote(fields[4]))
	}
	r.p.derive()
	return r.p.validate()
}

func (r *sfenReader) board(text string) error {
	if n := strings.Count(text, "/") + 1; n != 9 {
		return fmt.Errorf("the board has %d ranks, not 9", n)
	}
	rank := 1
	for row := range strings.SplitSeq(text, "/") {
		if err := r.row(row, rank); err != nil {
			return fmt.Errorf("rank %c (%s): %w", 'a'+rank-1, input.Quote(row), err)
		}
		rank++
	}
	if r.king == NoSquare {
		return errors.New("the board has no King: put one K on it")
	}
	return nil
}

func (r *sfenReader) row(text string, rank int) error {
	stray := errors.New("a stray +: it goes before a piece that can promote, as in +p")
	file, promoted := 9, false
	for _, letter := range text {
		piece := pieceOf(letter)
		switch {
		case promoted && (piece == NoPiece || piece.Kind() >= Gold):
			return stray
		case letter == '+':
			promoted = true
		case '1' <= letter && letter <= '9':
			file -= int(letter - '0')
		case piece == NoPiece:
			return fmt.Errorf("%q is no piece", letter)
		default:
			if promoted {
				piece, promoted = piece|Piece(promotion), false
			}
			if file >= 1 {
				if err := r.place(piece, NewSquare(file, rank)); err != nil {
					return err
				}
			}
			file--
		}
	}
	if promoted {
		return stray
	}
	if file != 0 {
		return fmt.Errorf("it has %d squares, not 9", 9-file)
	}
	return nil
}

func (r *sfenReader) place(piece Piece, s Square) error {
	r.p.board[s] = piece
	if piece != theKing {
		if err := r.count(piece.Kind().Demoted(), 1); err != nil {
			return fmt.Errorf("on %s, %w", s, err)
		}
		return nil
	}
	if r.king != NoSquare {
		return fmt.Errorf("a second King on %s, after one on %s: this looks like ordinary shogi, and this game has one neutral King", s, r.king)
	}
	r.king = s
	return nil
}

func (r *sfenReader) count(k Kind, n int) error {
	if r.pieces += n; r.pieces > MaxPieces {
		return fmt.Errorf("that makes %d pieces beside the King, and the limit is %d: the network's 16-bit sums have room for no more", r.pieces, MaxPieces)
	}
	if k == Bishop || k == Rook {
		if r.majorPieces += n; r.majorPieces > MaxMajorPieces {
			return fmt.Errorf("that makes %d bishops and rooks, and the limit is %d", r.majorPieces, MaxMajorPieces)
		}
	}
	return nil
}

func (r *sfenReader) hands(text string) error {
	if text == "-" {
		return nil
	}
	for rest := text; rest != ""; {
		letters := strings.TrimLeft(rest, "0123456789")
		digits, n := rest[:len(rest)-len(letters)], 1
		if digits != "" {
			n, _ = strconv.Atoi(digits) // too many digits are refused below
		}
		var err error
		switch {
		case len(digits) > 2 || n == 0:
			err = fmt.Errorf("%s is no count of pieces", input.Quote(digits))
		case letters == "":
			err = errors.New("a count needs a piece after it; write - for empty hands")
		case letters[0] == '+':
			err = errors.New("a stray +: pieces in hand are never promoted")
		default:
			err = r.hold([]rune(letters[:min(4, len(letters))])[0], n)
		}
		if err != nil {
			return fmt.Errorf("the hands (%s): %w", input.Quote(text), err)
		}
		rest = letters[1:]
	}
	return nil
}

func (r *sfenReader) hold(letter rune, n int) error {
	piece := pieceOf(letter)
	if piece == NoPiece || piece == theKing {
		return fmt.Errorf("%q is no piece that can be held", letter)
	}
	r.p.hands[piece.Color()] += Hand(n) * handOf(piece.Kind())
	return r.count(piece.Kind(), n)
}

func pieceOf(letter rune) Piece {
	c := Sente
	if 'a' <= letter && letter <= 'z' {
		c, letter = Gote, letter-'a'+'A'
	}
	switch kind := strings.IndexRune(kindLetters, letter); {
	case kind <= 0:
		return NoPiece
	case Kind(kind) == King:
		return theKing
	default:
		return NewPiece(c, Kind(kind))
	}
}
