package rules

import (
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

// Western returns a legal move in Western shogi notation: P-7f, Bx2b+, S*5d, G6i-5h.
// The origin is given where a like piece could go to the same square, and "="
// marks a promotion declined.
func (p *Position) Western(m Move) string {
	if m.IsDrop() {
		return m.String()
	}
	piece := p.At(m.From())
	origin, action, promotion := "", "-", ""
	for from := range p.movable(piece.Kind()).Without(m.From().Bitboard()).All() {
		if p.IsLegal(NewMove(from, m.To(), false)) || p.IsLegal(NewMove(from, m.To(), true)) {
			origin = m.From().String()
		}
	}
	if p.IsCapture(m) {
		action = "x"
	}
	if m.Promotes() {
		promotion = "+"
	} else if p.IsLegal(NewMove(m.From(), m.To(), true)) {
		promotion = "="
	}
	return strings.ToUpper(piece.String()) + origin + action + m.To().String() + promotion
}

// movable returns the pieces of one kind that belong to the side to move, or the King.
func (p *Position) movable(k Kind) Bitboard {
	if k == King {
		return p.king.Bitboard()
	}
	return p.Pieces(p.side, k)
}

// ReadMove returns the legal move that a person wrote, in USI or Western notation, in
// any letter case or width, with or without a move number and a mark such as "?!".
// The error says why the text is no move, is illegal or is ambiguous.
func (p *Position) ReadMove(text string) (Move, error) {
	if m, ok := parseUSI(text); ok && p.IsLegal(m) {
		return m, nil
	}
	word, _ := movetext.Cut(strings.TrimSpace(movetext.ASCII(text)))
	written, ok := movetext.ParseMove(word)
	if !ok {
		return NoMove, input.Errorf("%s is not a move: write moves like 7g7f, P-7f, Bx2b+ or P*5d", input.Quote(text))
	}
	return p.resolve(written, word)
}

// resolve returns the one legal move that fits a written move. Errors call it by name.
func (p *Position) resolve(written movetext.Move, name string) (Move, error) {
	candidates, err := p.candidates(written)
	if err != nil {
		return NoMove, input.Errorf("illegal move %s: %w", name, err)
	}
	var legal []Move
	var reasons []string
	for _, m := range candidates {
		switch why := p.whyIllegal(m); {
		case why == "":
			legal = append(legal, m)
		case len(candidates) > 1:
			reasons = append(reasons, fmt.Sprintf("from %s, %s", m.From(), why))
		default:
			reasons = append(reasons, why)
		}
	}
	switch {
	case len(legal) == 0:
		return NoMove, input.Errorf("illegal move %s: %s", name, strings.Join(reasons, "; "))
	case written.Action == "x" && !p.IsCapture(legal[0]):
		return NoMove, input.Errorf("illegal move %s: there is nothing to take on %s", name, legal[0].To())
	case len(legal) == 1:
		return legal[0], nil
	}
	var choices []string
	for _, m := range legal {
		choices = append(choices, p.Western(m))
	}
	return NoMove, input.Errorf("ambiguous move %s: write %s", name, strings.Join(choices, " or "))
}

// candidates returns the moves, legal or not, that a written move may mean.
func (p *Position) candidates(written movetext.Move) ([]Move, error) {
	to, promote := writtenSquare(written.To), written.Promotion == "+"
	if written.Piece == "" {
		return []Move{NewMove(writtenSquare(written.From), to, promote)}, nil
	}
	letter, promoted := strings.CutPrefix(written.Piece, "+")
	kind := pieceOf(rune(letter[0])).Kind()
	if promoted {
		kind = kind.Promoted()
	}
	name, pieces := strings.ReplaceAll(kind.String(), "_", " "), p.movable(kind)
	switch {
	case written.Action == "*":
		return []Move{NewDrop(kind, to)}, nil
	case written.From != "":
		from := writtenSquare(written.From)
		if !pieces.Has(from) {
			return nil, fmt.Errorf("%s has no %s to move on %s", p.side.title(), name, from)
		}
		return []Move{NewMove(from, to, promote)}, nil
	case kind == King:
		return []Move{NewMove(p.king, to, promote)}, nil
	}
	var moves []Move
	for from := range pieces.All() {
		if PseudoAttacks(p.At(from), from).Has(to) {
			moves = append(moves, NewMove(from, to, promote))
		}
	}
	if moves == nil {
		return nil, fmt.Errorf("%s has no %s that can move to %s", p.side.title(), name, to)
	}
	return moves, nil
}

// writtenSquare reads a square that movetext has matched: "7g", or "77".
func writtenSquare(text string) Square {
	rank := text[1]
	if rank <= '9' {
		rank += 'a' - '1'
	}
	s, _ := parseSquare(text[0], rank)
	return s
}
