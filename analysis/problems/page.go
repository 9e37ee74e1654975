package problems

import (
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/internal/page"
	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/rules"
)

// pageProblem is Problem in web/problems/main.js.
type pageProblem struct {
	board.Line
	Grade  int        `json:"grade"`
	Themes []Theme    `json:"themes"`
	Turns  []pageTurn `json:"turns"`
}

type pageTurn struct {
	// Legal has every legal move, so that the board does not give the checks away.
	Legal string          `json:"legal"`
	Tries [][]board.Frame `json:"tries"`
}

func (s *Set) page() (page.Page, error) {
	problems := []pageProblem{}
	for _, p := range s.Problems {
		solved, err := p.study(s.Rules)
		if err != nil {
			return page.Page{}, fmt.Errorf("%s: %w", p.Position, err)
		}
		shown := pageProblem{Line: board.LineOf(solved.at(p.Plies)), Grade: p.Grade, Themes: p.Themes}
		for i, tries := range p.Tries {
			shown.Turns = append(shown.Turns, newPageTurn(solved.at(2*i), tries))
		}
		problems = append(problems, shown)
	}
	return page.Page{Title: "problems", Folder: "problems", Data: map[string]any{"rules": s.Rules, "problems": problems}}, nil
}

func newPageTurn(g *rules.Game, tries []string) pageTurn {
	turn := pageTurn{strings.Join(replay.USIMoves(g.Position().LegalMoves()), " "), [][]board.Frame{}}
	for _, try := range tries {
		tried := g.Clone()
		_, _ = tried.PlayText(try) // Problem.study has played it
		turn.Tries = append(turn.Tries, board.Follow(g.Clone(), tried.Moves()[g.Plies():]))
	}
	return turn
}

var builtinPage = sync.OnceValues(func() (page.Page, error) {
	set, err := Builtin()
	if err != nil {
		return page.Page{}, err
	}
	return set.page()
})

// ServeBuiltin answers a request with the page of the shipped problems.
func ServeBuiltin(w http.ResponseWriter, _ *http.Request) {
	p, err := builtinPage()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", p.Policy())
	_ = p.Write(w) // it fails only if the browser has gone
}
