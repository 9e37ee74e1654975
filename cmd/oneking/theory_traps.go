package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

type shownTraps struct {
	Theory   string `json:"theory"`
	Position string `json:"position"`
	// Weights are those of the shallow searches.
	Weights string      `json:"weights"`
	Traps   []shownTrap `json:"traps"`
	Damaged bool        `json:"damaged"`
}

// shownTrap has values for Side, who makes the move.
type shownTrap struct {
	Side       string        `json:"side"`
	Position   string        `json:"position"`
	Move       string        `json:"move"`
	Value      int           `json:"value"`
	Low        int           `json:"low"`
	High       int           `json:"high"`
	Support    int           `json:"support"`
	Refutation []string      `json:"refutation"`
	Proved     *theory.Proof `json:"proved"`
	Best       string        `json:"best"`
	BestValue  int           `json:"best_value"`
	BestLow    int           `json:"best_low"`
	BestHigh   int           `json:"best_high"`
	FallRate   float64       `json:"fall_rate"`

	trap theory.Trap
}

func theoryTrapsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "traps [POSITION]",
		Short: "List the tempting moves that a theory refutes",
		Long: `List each player's traps from a position on, those nearest to good play first. A trap is a move
that a shallow search prefers, and that the theory refutes by a line whose end it has searched further.

Each comes with how often a shallow search falls for it. Those searches take the theory's own
weights and parameters, unless you give others; or best, if its weights are not at hand.`,
		Example: "  oneking theory traps\n  oneking theory traps startpos moves 2g2f --side gote --traps 20",
		RunE: func(cmd *cobra.Command, args []string) error {
			t, damaged, err := a.openSoundTheory()
			if err != nil {
				return err
			}
			game, err := positionIn(t, strings.Join(args, " "))
			if err != nil {
				return err
			}
			n, shallow, err := a.settings.TheoryTraps(t.Spec())
			if err != nil {
				return err
			}
			a.reporter().Warn(shallow.Weights.Warning(t.Spec().Rules))
			sides := []rules.Color{rules.Sente, rules.Gote}
			if side := a.settings.TheorySide(); side != nil {
				sides = []rules.Color{*side}
			}
			shown := shownTraps{t.Name(), game.String(), shallow.Weights.Name(), []shownTrap{}, damaged}
			for _, side := range sides {
				if err := a.addTraps(cmd.Context(), &shown, t.TrapsFrom(game, side, n), shallow); err != nil {
					return err
				}
			}
			if a.json {
				return a.printJSON(shown)
			}
			a.printTraps(shown, game, sides)
			return nil
		},
	}
	a.bind(cmd, "theory.dir=theory", "theory.side", "theory.traps", "weights", "params")
	return cmd
}

// addTraps measures how often a shallow search falls for each trap.
func (a *app) addTraps(ctx context.Context, shown *shownTraps, traps []theory.Trap, shallow engine.Options) error {
	for i, t := range traps {
		rate, err := t.FallRate(ctx, shallow)
		if err != nil {
			return err
		}
		side := t.Game.Position().Side().String()
		shown.Traps = append(shown.Traps, shownTrap{
			Side: side, Position: t.Game.String(), Move: t.Move.String(), Value: t.Value, Low: t.Low, High: t.High, Support: t.Support,
			Refutation: usiMoves(t.Refutation), Proved: t.Proof, Best: t.Best.String(), BestValue: t.BestValue, BestLow: t.BestLow, BestHigh: t.BestHigh,
			FallRate: rate, trap: t,
		})
		a.reporter().Counter("traps for "+side, "traps")(i+1, len(traps))
	}
	return nil
}

func (a *app) printTraps(s shownTraps, from *rules.Game, sides []rules.Color) {
	a.printf("theory %s, from %s\nValues are for the player who falls, with 90%% ranges.\n", s.Theory, s.Position)
	a.printf("The shallow searches are %d, of %d to %d nodes, with the weights %s.\n", theory.FallSearches, theory.FallMinNodes, theory.FallMaxNodes, s.Weights)
	for _, side := range sides {
		a.printf("\ntraps that %s may fall into\n", side)
		listed := 0
		for _, shown := range s.Traps {
			if shown.Side == side.String() {
				listed++
				a.printTrap(listed, shown, from)
			}
		}
		if listed == 0 {
			a.printf("     none whose refutation has been checked; a larger theory may find some\n")
		}
	}
}

func (a *app) printTrap(number int, shown shownTrap, from *rules.Game) {
	t, p := shown.trap, shown.trap.Game.Position()
	where := "at once"
	if len(t.Line) > 0 {
		where = "after " + strings.Join(westernMoves(*from.Position(), t.Line), " ")
	}
	value := theory.ValueText(t.Value)
	if t.Proof != nil {
		value = t.Proof.String()
	}
	line := westernMoves(*p, append([]rules.Move{t.Move}, t.Refutation...))
	a.printf("%3d. %s\n", number, where)
	a.printf("     %-8s %14s  %14s  support %d; %.0f%% of shallow searches fall for it\n", line[0]+"?", value, theory.RangeText(t.Low, t.High), t.Support, 100*shown.FallRate)
	a.printf("     %-8s %14s  %14s  is best\n", p.Western(t.Best), theory.ValueText(t.BestValue), theory.RangeText(t.BestLow, t.BestHigh))
	a.printf("     refuted by %s\n", shortLine(line[1:]))
}
