package server

import (
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// fouls returns the moves that lose by repetition, each with the reason. A player who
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
			found[m.String()] = whyLost(g)
		}
		g.Rewind(before)
	}
	return found
}

// whyLost explains a perpetual check to its loser.
func whyLost(g *rules.Game) string {
	const both = "Both players have checked with every move since it first stood, and "
	switch {
	case g.Termination() == rules.PerpetualCheck:
		return "You have checked with every move since it first stood, so you would lose."
	case g.Position().Rules().Has(rules.FirstChecker):
		return both + "you gave the first check, so you would lose."
	}
	return both + "whoever completes that loses."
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
	return reasonResponse{board.Refusal(g, request.From, request.To)}, nil
}

// validate says what is wrong with a position in the editor, where that is no error.
func validate(at positionRequest) (reasonResponse, error) {
	_, err := at.game()
	if input.IsBad(err) {
		return reasonResponse{err.Error()}, nil
	}
	return reasonResponse{}, err
}
