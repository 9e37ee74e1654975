package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// shownPlies is how much of each line but the best is printed as text.
const shownPlies = 10

type shownTheory struct {
	Theory    string      `json:"theory"`
	Spec      theory.Spec `json:"spec"`
	Positions int         `json:"positions"`
	Position  string      `json:"position"`
	Side      string      `json:"side"`
	Value     int         `json:"value"`
	Low       int         `json:"low"`
	High      int         `json:"high"`
	Depth     int         `json:"depth"`
	Moves     []shownMove `json:"moves"`
	// Rest is the most that the unlisted moves scored, or null if there are none.
	Rest    *int               `json:"rest"`
	History []theory.Milestone `json:"history"`
	// Damaged says that only the sound part of a damaged theory was read.
	Damaged bool `json:"damaged"`
}

type shownMove struct {
	Move      string   `json:"move"`
	Value     int      `json:"value"`
	Low       int      `json:"low"`
	High      int      `json:"high"`
	Support   int      `json:"support"`
	Checked   bool     `json:"checked"`
	Positions int      `json:"positions"`
	Line      []string `json:"line"`
	Western   []string `json:"western"`
	// Proved is null unless the solver has proved that the move wins or loses.
	Proved *theory.Proof `json:"proved"`
}

func theoryShowCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [POSITION]",
		Short: "Show a position's moves, with their values and lines",
		Long: `Show a position's moves, best first, with their values for the side to move and their lines.
Each value has a 90% range, and its support: the searched positions on the line that carries it.
At the theory's start, it also shows how the value and the best move changed as the theory grew.`,
		Example: "  oneking theory show\n  oneking theory show startpos moves 2g2f\n  oneking theory show --theory mine --json",
		RunE: func(cmd *cobra.Command, args []string) error {
			t, damaged, err := a.openSoundTheory()
			if err != nil {
				return err
			}
			game, err := positionIn(t, strings.Join(args, " "))
			if err != nil {
				return err
			}
			probe := t.Probe
			if a.json { // only it has the positions below each move, which are slow to count
				probe = t.Explore
			}
			entry, _ := probe(game)
			shown := newShownTheory(cmd.Context(), t, game, entry)
			if shown.Damaged = damaged; a.json {
				return a.printJSON(shown)
			}
			a.printTheory(shown)
			if start := t.Start().Position(); start.Key() == game.Position().Key() {
				a.printHistory(start, shown.History)
			}
			return nil
		},
	}
	a.bind(cmd, "theory.dir=theory")
	return cmd
}

// positionIn reads a POSITION that the theory must have. An empty one is the theory's start.
func positionIn(t *theory.Theory, position string) (*rules.Game, error) {
	if position == "" {
		return t.Start(), nil
	}
	game, err := rules.ParseGame(position, t.Spec().Rules)
	if err != nil {
		return nil, err
	}
	if _, found := t.Probe(game); !found {
		return nil, notInTheory(t, game)
	}
	return game, nil
}

// notInTheory explains that a game's position is missing, and where the game left the theory.
func notInTheory(t *theory.Theory, game *rules.Game) error {
	if game.Result() != rules.Ongoing {
		return input.Errorf("nothing to show: the game has ended by %s (result: %s)", game.Termination(), game.Result())
	}
	last := "It starts from " + t.Spec().Start
	for earlier, ply := rules.NewGame(*game.Start()), 0; ply < game.Plies(); ply++ {
		if _, found := t.Probe(earlier); found {
			last = "The last that it has on the way is " + earlier.String()
		}
		_ = earlier.Play(game.Moves()[ply]) // the game has played it
	}
	return input.Errorf("the theory %s does not have that position. %s.\n`oneking theory grow --line` adds a line, and `oneking eval` searches any position", t.Name(), last)
}

func newShownTheory(ctx context.Context, t *theory.Theory, game *rules.Game, entry theory.Entry) shownTheory {
	shown := shownTheory{
		Theory: t.Name(), Spec: t.Spec(), Positions: t.Positions(), Position: game.String(), Side: game.Position().Side().String(),
		Value: entry.Value, Low: entry.Low, High: entry.High, Depth: entry.Depth, Rest: entry.Rest, History: t.History(),
	}
	var prover theory.Prover
	for _, m := range entry.Moves {
		shown.Moves = append(shown.Moves, shownMove{
			Move: m.Move.String(), Value: m.Value, Low: m.Low, High: m.High, Support: m.Support, Checked: m.Checked, Positions: m.Positions,
			Line: usiMoves(m.Line), Western: westernMoves(*game.Position(), m.Line), Proved: prover.Prove(ctx, game, m.Line, m.Value),
		})
	}
	return shown
}

// shortLine joins the first shownPlies moves of a line.
func shortLine(moves []string) string {
	if len(moves) > shownPlies {
		return strings.Join(moves[:shownPlies], " ") + " ..."
	}
	return strings.Join(moves, " ")
}

func (a *app) printTheory(s shownTheory) {
	settings := fmt.Sprintf("rules %s, weights %s", s.Spec.Rules, s.Spec.Weights)
	if s.Spec.Params != "" {
		settings += ", parameters " + s.Spec.Params
	}
	a.printf("theory %s: %s at %s each, %s\n", s.Theory, words.Count(s.Positions, "position"), words.Count(s.Spec.Nodes, "node"), settings)
	value := theory.ValueText(s.Value)
	if text := theory.RangeText(s.Low, s.High); text != "" {
		value += " (" + text + ")"
	}
	a.printf("%s: %s for %s, who is to move\n\n", s.Position, value, s.Side)
	const row = "%-6s %14s  %14s %8s  %s\n"
	a.printf(row, "move", "value", "90% range", "support", "line")
	footnote := ""
	for i, m := range s.Moves {
		value, support, line := theory.ValueText(m.Value), fmt.Sprintf("%d ", m.Support), shortLine(m.Western)
		if i == 0 {
			line = strings.Join(m.Western, " ")
		}
		if m.Proved != nil {
			value = m.Proved.String()
		} else if !m.Checked {
			support, footnote = fmt.Sprintf("%d*", m.Support), "* may rest on one wrong leaf: no further search has borne out the end of the line\n"
		}
		a.printf(row, m.Move, value, theory.RangeText(m.Low, m.High), support, line)
	}
	if s.Rest != nil {
		a.printf(row, "others", theory.ValueText(*s.Rest), "", "", "at best, by this position's own search")
	}
	a.printf("%s", footnote)
}

func (a *app) printHistory(start *rules.Position, history []theory.Milestone) {
	a.printf("\nas the theory grew\n%9s %14s  %s\n", "positions", "value", "best move")
	for _, m := range history {
		best := m.Move
		if move, err := start.ReadMove(m.Move); err == nil {
			best = start.Western(move)
		}
		a.printf("%9d %14s  %s\n", m.Positions, theory.ValueText(m.Value), best)
	}
}
