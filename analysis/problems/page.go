package problems

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/analysis/web"
	"github.com/onekingshogi/oneking/rules"
)

// pageProblem is Problem in assets/problems/main.js.
type pageProblem struct {
	board.Line
	Grade  int        `json:"grade"`
	Themes []Theme    `json:"themes"`
	Turns  []pageTurn `json:"turns"`
}

type pageTurn struct {
	// Legal has every legal move, so that the board does not give the checks away.
	Legal    string                    `json:"legal"`
	Refusals map[string]board.Refusals `json:"refusals"`
	Tries    [][]board.Frame           `json:"tries"`
}

func (s *Set) page() (web.Page, error) {
	problems := []pageProblem{}
	for _, p := range s.Problems {
		solved, err := p.study(s.Rules)
		if err != nil {
			return web.Page{}, fmt.Errorf("%s: %w", p.Position, err)
		}
		shown := pageProblem{Line: board.LineOf(solved.at(p.Plies)), Grade: p.Grade, Themes: p.Themes}
		for i, tries := range p.Tries {
			shown.Turns = append(shown.Turns, newPageTurn(solved.at(2*i), tries))
		}
		problems = append(problems, shown)
	}
	return web.Page{Title: "problems", Script: "problems", Data: map[string]any{"rules": s.Rules, "problems": problems}}, nil
}

func newPageTurn(g *rules.Game, tries []string) pageTurn {
	turn := pageTurn{strings.Join(replay.USIMoves(g.Position().LegalMoves()), " "), board.RefusalsOf(g), [][]board.Frame{}}
	for _, try := range tries {
		tried := g.Clone()
		_, _ = tried.PlayText(try) // Problem.study has played it
		turn.Tries = append(turn.Tries, board.Follow(g.Clone(), tried.Moves()[g.Plies():]))
	}
	return turn
}

//go:embed shipped.json
var shipped []byte

// builtin is no sync.OnceValues, whose function every importer would link. With the page's
// template comes every exported method, which adds megabytes to the static site's engine.
var builtin struct {
	once sync.Once
	page web.Page
	err  error
}

// BuiltinPage returns the page of the shipped problems.
func BuiltinPage() (web.Page, error) {
	builtin.once.Do(func() {
		var set Set
		if builtin.err = json.Unmarshal(shipped, &set); builtin.err == nil {
			builtin.page, builtin.err = set.page()
		}
	})
	return builtin.page, builtin.err
}

// ServeBuiltin answers a request with the page of the shipped problems.
func ServeBuiltin(w http.ResponseWriter, r *http.Request) {
	p, err := BuiltinPage()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	p.ServeHTTP(w, r)
}
