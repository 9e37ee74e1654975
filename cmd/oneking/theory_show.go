package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/input"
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
At the theory's start, it also shows how the value and the best move changed as the theory grew.`,
		Example: "  oneking theory show\n  oneking theory show startpos moves 2g2f\n  oneking theory show --theory mine --json",
		RunE: func(cmd *cobra.Command, args []string) error {
			t, damaged, err := a.openSoundTheory()
			if err != nil {
				return err
			}
			game := t.Start()
			if len(args) > 0 {
				if game, err = rules.ParseGame(strings.Join(args, " "), t.Spec().Rules); err != nil {
					return err
				}
			}
			entry, found := t.Explore(game)
			if !found {
				return notInTheory(t, game)
			}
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
		Value: entry.Value, Depth: entry.Depth, Rest: entry.Rest, History: t.History(),
	}
	var prover theory.Prover
	for _, m := range entry.Moves {
		shown.Moves = append(shown.Moves, shownMove{
			Move: m.Move.String(), Value: m.Value, Positions: m.Positions,
			Line: usiMoves(m.Line), Western: westernMoves(*game.Position(), m.Line), Proved: prover.Prove(ctx, game, m.Line, m.Value),
		})
	}
	return shown
}

func (a *app) printTheory(s shownTheory) {
	a.printf("theory %s: %d positions at %d nodes each, rules %s, weights %s\n", s.Theory, s.Positions, s.Spec.Nodes, s.Spec.Rules, s.Spec.Weights)
	a.printf("%s: %s for %s, who is to move\n\n", s.Position, theory.ValueText(s.Value), s.Side)
	a.printf("%-6s %14s %10s  %s\n", "move", "value", "positions", "line")
	for i, m := range s.Moves {
		line := strings.Join(m.Western, " ")
		if i > 0 && len(m.Western) > shownPlies {
			line = strings.Join(m.Western[:shownPlies], " ") + " ..."
		}
		value := theory.ValueText(m.Value)
		if m.Proved != nil {
			value = m.Proved.String()
		}
		a.printf("%-6s %14s %10d  %s\n", m.Move, value, m.Positions, line)
	}
	if s.Rest != nil {
		a.printf("%-6s %14s %10s  at best, by this position's own search\n", "others", theory.ValueText(*s.Rest), "")
	}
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
