package server

import (
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// fouls returns the moves that lose by repetition, with the termination. A player who
// has checked throughout loses even if it is the reply that completes the repetition.
func fouls(g *rules.Game) map[string]string {
	found := map[string]string{}
	mover, before := g.Position().Side(), g.Save()
	lost := func() bool {
		return g.Result().Outcome(mover) < 0 && (g.Termination() == rules.PerpetualCheck || g.Termination() == rules.MutualPerpetualCheck)
	}
	for _, m := range g.Position().LegalMoves() {
		if g.Play(m) == nil && g.Result() == rules.Ongoing && g.Position().InCheck() {
			after := g.Save()
			for _, reply := range g.Position().LegalMoves() {
				if g.Play(reply) == nil && lost() {
					break
				}
				g.Rewind(after)
			}
		}
		if lost() {
			found[m.String()] = g.Termination().String()
		}
		g.Rewind(before)
	}
	return found
}

// refusalRequest is an attempt to move. From is a square, or a piece in hand such as "P*".
// To is empty if the piece was only touched.
type refusalRequest struct {
	positionRequest
	From string `json:"from"`
	To   string `json:"to"`
}

// reasonResponse has no reason if nothing is wrong.
type reasonResponse struct {
	Reason string `json:"reason"`
}

// explainRefusal says why a piece cannot move, or cannot go to a square.
func explainRefusal(request refusalRequest) (reasonResponse, error) {
	g, err := request.game()
	if err != nil {
		return reasonResponse{}, err
	}
	p := g.Position()
	var reason string
	switch king := p.King().String(); {
	case g.Result() != rules.Ongoing:
		reason = "the game has ended"
	case !p.InCheck() && (request.From == king || request.To == king):
		reason = fmt.Sprintf("you may move the King only while you are in check, and %s does not attack it", prose.Capital(p.Side().Other().String()))
	case request.To == king:
		reason = "nothing takes the King"
	case request.To != "":
		m, err := rules.ParseMove(request.From + request.To)
		if err != nil {
			return reasonResponse{}, err
		}
		if err := g.Play(m); err != nil {
			reason = fmt.Sprintf("not to %s: %s", request.To, reasonOf(err))
		}
	default:
		reason = whyStuck(g, request.From)
	}
	return reasonResponse{reason}, nil
}

// whyStuck explains why a piece has no move, by the reasons for the squares in its reach.
func whyStuck(g *rules.Game, from string) string {
	p, before := g.Position(), g.Save()
	var reasons []string
	squares := map[string][]string{}
	for to := range rules.AllSquares().All() {
		m, err := rules.ParseMove(from + to.String())
		if err != nil || m.IsDrop() && p.Occupied().Has(to) || !m.IsDrop() && !rules.Attacks(p.At(m.From()), m.From(), p.Occupied()).Has(to) {
			continue
		}
		if err = g.Play(m); err == nil {
			g.Rewind(before)
			return ""
		}
		reason := reasonOf(err)
		if squares[reason] == nil {
			reasons = append(reasons, reason)
		}
		squares[reason] = append(squares[reason], to.String())
	}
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

// reasonOf drops the move and the ply from an error of [rules.Game.Play].
func reasonOf(illegal error) string {
	text := illegal.Error()
	if _, reason, found := strings.Cut(text, ": "); found {
		return reason
	}
	return text
}

// validate says what is wrong with a position in the editor, where that is no error.
func validate(at positionRequest) (reasonResponse, error) {
	_, err := at.game()
	if input.IsBad(err) {
		return reasonResponse{err.Error()}, nil
	}
	return reasonResponse{}, err
}
