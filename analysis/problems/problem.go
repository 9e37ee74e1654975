package problems

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/rules"
)

// Problem is a position with one solution. Moves are in USI form.
type Problem struct {
	// Position is a POSITION, with Sente to move.
	Position string `json:"position"`
	Plies    int    `json:"plies"`
	// Solution has the best defence.
	Solution []string `json:"solution"`
	// Turns counts the different positions in which Sente moves: repeating adds only to Plies.
	Turns int `json:"turns"`
	// Grade is from 1 to 5, by Turns and Nodes.
	Grade int `json:"grade"`
	// Nodes is the search that the solver needs to prove the win.
	Nodes  int64   `json:"nodes"`
	Themes []Theme `json:"themes"`
	// Tries has, for each of Sente's turns, every other check: each followed by a defence
	// that holds out, if the game goes on. At the last turn some may win.
	Tries [][]string `json:"tries"`
}

// Theme is something in a solution that shogi lacks, or seldom has.
type Theme string

const (
	// kingCheck is the King moved by the winner to give check.
	kingCheck Theme = "king-check"
	// crossCheck is a check by the defender, answered by a check.
	crossCheck Theme = "cross-check"
	// repetition is a defender who must complete a perpetual check.
	repetition Theme = "repetition"
)

// study is a position with a solution: a problem, or a candidate for one.
type study struct {
	start rules.Position
	line  []rules.Move
}

// at returns the game after so many moves of the solution.
func (s study) at(ply int) *rules.Game {
	g := rules.NewGame(s.start)
	for _, m := range s.line[:ply] {
		_ = g.Play(m) // the line is legal
	}
	return g
}

// winsByChecks reports whether the line is legal, has a check at each of the winner's turns, and wins.
func (s study) winsByChecks() bool {
	g := rules.NewGame(s.start)
	for ply, m := range s.line {
		if g.Play(m) != nil || ply%2 == 0 && !g.Position().InCheck() {
			return false
		}
	}
	return len(s.line) > 0 && g.Result() == rules.Win(s.start.Side())
}

// turns counts the different positions in which the winner moves.
func (s study) turns() int {
	seen, g := map[uint64]bool{}, s.at(len(s.line))
	for ply := 0; ply < g.Plies(); ply += 2 {
		key, _ := g.History(ply)
		seen[key] = true
	}
	return len(seen)
}

// lastTurn returns the ply of the winner's last move.
func (s study) lastTurn() int { return (len(s.line) - 1) &^ 1 }

// otherChecks returns the checks at a ply that are not the solution's.
func (s study) otherChecks(ply int) []rules.Move {
	p := s.at(ply).Position()
	return slices.DeleteFunc(p.LegalMoves(), func(m rules.Move) bool {
		var next rules.Position
		p.Play(m, &next)
		return m == s.line[ply] || !next.InCheck()
	})
}

func (s study) themes() []Theme {
	themes, g := []Theme{}, rules.NewGame(s.start)
	for ply, m := range s.line {
		p := g.Position()
		if ply%2 == 0 && !m.IsDrop() && m.From() == p.King() {
			themes = append(themes, kingCheck)
		}
		if ply%2 == 0 && ply > 0 && p.InCheck() {
			themes = append(themes, crossCheck)
		}
		_ = g.Play(m) // the line is legal
	}
	if g.Termination() != rules.Checkmate {
		themes = append(themes, repetition)
	}
	slices.Sort(themes)
	return slices.Compact(themes)
}

// grade gives a point for every 3 turns, and one for every tenfold increase in nodes.
func grade(turns int, nodes int64) int {
	return max(1, min(5, int(float64(turns)/3+math.Log10(float64(nodes))-1)))
}

// after returns a copy of a game with one more legal move.
func after(g *rules.Game, m rules.Move) *rules.Game {
	g = g.Clone()
	_ = g.Play(m)
	return g
}

// study reads a problem, and checks all that needs no search.
func (p *Problem) study(r rules.Rules) (study, error) {
	g, err := rules.ParseGame(p.Position, r)
	if err != nil {
		return study{}, err
	}
	s := study{start: *g.Position()}
	if g.Plies() > 0 || s.start.Side() != rules.Sente {
		return s, errors.New("the position must have no moves, and Sente to move")
	}
	if _, err := g.PlayText(strings.Join(p.Solution, " ")); err != nil {
		return s, err
	}
	if s.line = g.Moves(); !s.winsByChecks() || len(s.line) != p.Plies {
		return s, fmt.Errorf("the solution is no win by checks in %d plies", p.Plies)
	}
	if len(p.Tries) != s.lastTurn()/2+1 {
		return s, errors.New("the tries are not those of Sente's turns")
	}
	for turn, tries := range p.Tries {
		var tried []rules.Move
		for _, try := range tries {
			g := s.at(2 * turn)
			if _, err := g.PlayText(try); err != nil || g.Plies() == 2*turn {
				return s, fmt.Errorf("the try %q cannot be played at ply %d", try, 2*turn+1)
			}
			tried = append(tried, g.Moves()[2*turn])
		}
		if !slices.Equal(slices.Sorted(slices.Values(tried)), slices.Sorted(slices.Values(s.otherChecks(2*turn)))) {
			return s, fmt.Errorf("the tries at ply %d are not the other checks: %v", 2*turn+1, replay.USIMoves(s.otherChecks(2*turn)))
		}
	}
	return s, nil
}
