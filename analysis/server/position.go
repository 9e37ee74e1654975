package server

import (
	"context"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/rules"
)

// place names a position by the moves that lead to it, on which ko and repetition depend.
type place struct {
	Position string      `json:"position"`
	Rules    rules.Rules `json:"rules"`
}

func (p place) game() (*rules.Game, error) { return rules.ParseGame(p.Position, p.Rules) }

// setupAnswer is what a page needs to know once.
type setupAnswer struct {
	Rules   rules.Rules   `json:"rules"`
	Start   string        `json:"start"` // POSITION text
	Weights string        `json:"weights"`
	Seconds float64       `json:"seconds"` // that a search may take
	Library *libraryFacts `json:"library"`
}

type libraryFacts struct {
	analysis.Conditions
	Games        int      `json:"games"`
	Plies        int      `json:"plies"`
	Terminations []string `json:"terminations"`
	Warnings     []string `json:"warnings"`
}

func (s *Server) setup(_ context.Context, _ struct{}, send func(any)) error {
	answer := setupAnswer{Rules: s.rules, Start: "startpos", Weights: s.options.Weights.Name(), Seconds: s.options.SearchTime.Seconds()}
	if l := s.library; l != nil {
		answer.Start = l.start
		answer.Library = &libraryFacts{l.Conditions, len(l.Games), l.tree.Plies(), l.terminations, append([]string{}, l.Warnings...)}
	}
	send(answer)
	return nil
}

// lineAnswer is a line, checked under some rules.
type lineAnswer struct {
	board.Line
	Rules   rules.Rules `json:"rules"`
	Warning string      `json:"warning,omitempty"` // about the weights under those rules
}

type lineRequest struct {
	place
	// Later are further moves, which are kept for as long as they are legal.
	Later []string `json:"later"`
}

func (s *Server) line(_ context.Context, at lineRequest, send func(any)) error {
	g, err := at.game()
	if err != nil {
		return err
	}
	for _, text := range at.Later {
		if m, err := rules.ParseMove(text); err != nil || g.Play(m) != nil {
			break
		}
	}
	send(lineAnswer{board.LineOf(g), at.Rules, s.options.Weights.Warning(at.Rules)})
	return nil
}

// positionAnswer is all that can be done in a position. With a frame for every
// legal move, the page shows a move without waiting for the server.
type positionAnswer struct {
	Moves []board.Frame `json:"moves"`
	// Table is nil unless stored games of the same rules reached the position.
	Table    *board.Table `json:"table"`
	Examples []listedGame `json:"examples"`
}

func (s *Server) position(_ context.Context, at place, send func(any)) error {
	g, err := at.game()
	if err != nil {
		return err
	}
	answer := positionAnswer{Moves: []board.Frame{}, Examples: []listedGame{}}
	for _, m := range g.Position().LegalMoves() {
		// After a repetition the position has moves, but the game takes none.
		answer.Moves = append(answer.Moves, board.Follow(g.Clone(), []rules.Move{m})...)
	}
	if s.library != nil && s.library.Rules == at.Rules {
		if answer.Table, answer.Examples, err = s.library.explore(g.Position().Key()); err != nil {
			return err
		}
	}
	send(answer)
	return nil
}
