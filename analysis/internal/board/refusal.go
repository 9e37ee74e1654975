package board

import (
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/rules"
)

// Refusal says why a piece may not go to a square, or why it cannot move at all if to is
// empty. From is a square, or a piece in hand such as "P*". It returns "" if nothing is wrong.
func Refusal(g *rules.Game, from, to string) string {
	p := g.Position()
	switch king := p.King().String(); {
	case g.Result() != rules.Ongoing:
		return "the game has ended"
	case !p.InCheck() && !p.Rules().Has(rules.FreeKing) && (from == king || to == king):
		return fmt.Sprintf("you may move the King only while you are in check, and %s does not attack it", prose.Capital(p.Side().Other().String()))
	case to == "":
		return whyStuck(g, from)
	}
	if reason := whyNotTo(g, from, to); reason != "" {
		return "not to " + to + ": " + reason
	}
	return ""
}

// Refusals says why one piece may not move, for a page that has no server to ask.
type Refusals struct {
	// Stuck says why the piece has no move. It is empty if there is one.
	Stuck string `json:"stuck,omitempty"`
	// Squares has the squares that each reason bars, with spaces between them.
	// The reason that bars the most is left out, and is Otherwise.
	Squares   map[string]string `json:"squares,omitempty"`
	Otherwise string            `json:"otherwise,omitempty"`
}

// RefusalsOf explains the illegal moves of the King and of each piece of the side to move.
// Its keys are as the from of [Refusal].
func RefusalsOf(g *rules.Game) map[string]Refusals {
	p := g.Position()
	froms := []string{p.King().String()}
	for square := range p.ByColor(p.Side()).All() {
		froms = append(froms, square.String())
	}
	for kind := rules.Pawn; kind <= rules.Gold; kind++ {
		if p.Hand(p.Side()).Count(kind) > 0 {
			froms = append(froms, rules.NewDrop(kind, p.King()).String()[:2])
		}
	}
	all := map[string]Refusals{}
	for _, from := range froms {
		r := Refusals{Stuck: Refusal(g, from, "")}
		if r.Stuck == "" { // only a piece that can move is ever picked up
			reasons, squares := groupByReason(g, from, rules.AllSquares())
			r.Squares = map[string]string{}
			for _, reason := range reasons {
				if r.Squares[reason] = strings.Join(squares[reason], " "); len(squares[reason]) > len(squares[r.Otherwise]) {
					r.Otherwise = reason
				}
			}
			delete(r.Squares, r.Otherwise)
		}
		all[from] = r
	}
	return all
}

// whyNotTo returns "" if the piece may go to the square, promoting or not.
func whyNotTo(g *rules.Game, from, to string) string {
	switch to {
	case from:
		return "the piece stands there already"
	case g.Position().King().String():
		return "nothing takes the King"
	}
	reason := whyNot(g, from+to)
	if strings.Contains(reason, "must promote") {
		return whyNot(g, from+to+"+")
	}
	return reason
}

func whyNot(g *rules.Game, move string) string {
	m, err := rules.ParseMove(move)
	if err != nil {
		return err.Error()
	}
	if g.Position().IsLegal(m) {
		return ""
	}
	return ReasonOf(g.Play(m))
}

// groupByReason sorts the squares to which a piece may not go by their reasons.
func groupByReason(g *rules.Game, from string, among rules.Bitboard) (reasons []string, squares map[string][]string) {
	squares = map[string][]string{}
	for to := range among.All() {
		if reason := whyNotTo(g, from, to.String()); reason != "" {
			if squares[reason] == nil {
				reasons = append(reasons, reason)
			}
			squares[reason] = append(squares[reason], to.String())
		}
	}
	return reasons, squares
}

// whyStuck explains why a piece has no move, by the reasons for the squares in its reach.
func whyStuck(g *rules.Game, from string) string {
	p := g.Position()
	for _, m := range p.LegalMoves() {
		if strings.HasPrefix(m.String(), from) {
			return ""
		}
	}
	reach := rules.AllSquares().Without(p.Occupied())
	for square := range p.Occupied().All() {
		if square.String() == from {
			reach = rules.Attacks(p.At(square), square, p.Occupied())
		}
	}
	reasons, squares := groupByReason(g, from, reach)
	if len(reasons) == 0 {
		return ""
	}
	const mostSquares = 8
	for i, reason := range reasons {
		if list := squares[reason]; len(reasons) > 1 && len(list) <= mostSquares {
			reasons[i] += " (" + strings.Join(list, ", ") + ")"
		}
	}
	piece := "that piece"
	if from == p.King().String() {
		piece = "the King"
	}
	return piece + " cannot move: " + strings.Join(reasons, "; ")
}

// ReasonOf drops the move and the ply from an error of [rules.Game.Play].
func ReasonOf(illegal error) string {
	text := illegal.Error()
	if _, reason, found := strings.Cut(text, ": "); found {
		return reason
	}
	return text
}
