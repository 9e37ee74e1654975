package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

func init() { register(theoryCommand) }

func theoryCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "theory",
		Short: "Grow, show and export an opening theory",
		Long: `An opening theory is a graph of deeply searched positions, with values backed up by minimax.
One of the standard rules is built in.`,
		Example: `  oneking theory show
  oneking theory traps
  oneking theory grow --out ko --rules ko --budget 10m
  oneking theory export --theory ko --out ko.db`,
	}
	cmd.AddCommand(theoryGrowCommand(a), theoryShowCommand(a), theoryTrapsCommand(a), theoryExportCommand(a))
	return cmd
}

type grownTheory struct {
	Out string `json:"out"`
	theory.Milestone
	theory.Growth
}

func theoryGrowCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grow --out DIR",
		Short: "Make a theory, or deepen one",
		Long: `Search the positions that matter most to good play, and back their values up.

The same command again resumes, and more --positions or another --budget extends the theory.
Settings that are not given are the folder's. A damaged shard is searched again.`,
		Example: `  oneking theory grow --out mine --positions 5000
  oneking theory grow --out mine --line "startpos moves 7g7f 5e6d" --budget 5m
  oneking theory grow --out mine --against 10k --budget 5m
  oneking theory grow --out ko --rules ko --nodes 1M --budget 2h`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := a.settings.Theory()
			if err != nil {
				return err
			}
			a.reporter().Warn(options.Weights.Warning(options.Rules))
			if options.Host, err = a.host(cmd); err != nil {
				return err
			}
			t, growth, err := theory.Grow(cmd.Context(), options)
			if err != nil {
				return err
			}
			return a.printGrowth(t, growth, options)
		},
	}
	a.bind(cmd, "rules", "weights", "params", "workers", "theory.out", "theory.start", "theory.line", "theory.against", "theory.nodes", "theory.positions", "theory.budget")
	resumable(cmd)
	a.distributable(cmd)
	return cmd
}

func (a *app) printGrowth(t *theory.Theory, growth theory.Growth, o theory.Options) error {
	history := t.History()
	now := history[len(history)-1]
	if a.json {
		return a.printJSON(grownTheory{t.Name(), now, growth})
	}
	size := words.Count(now.Positions, "position")
	switch {
	case growth.Added > 0:
		a.printf("%s has %s\nsearched %d of them now, in %.1f s, at %.0f nodes a second\n",
			t.Name(), size, growth.Added, growth.Seconds, float64(growth.Nodes)/growth.Seconds)
	case o.Budget > 0 && growth.Seconds >= o.Budget.Seconds():
		a.printf("%s has %s: the budget ended before another was searched\n", t.Name(), size)
	default:
		a.printf("%s already has %s\n", t.Name(), size)
	}
	if growth.Exhausted && o.Line != "" {
		a.printf("nothing is left to search below the line: play from there ends in a win, a loss or a repetition\n")
	} else if growth.Exhausted {
		a.printf("nothing is left to search: every line ends in a win, a loss or a repetition\n")
	}
	entry, _ := t.Probe(t.Start())
	start := t.Start().Position()
	a.printf("at the start, %s's best move is %s (%s): %s\n", start.Side(), start.Western(entry.Moves[0].Move), now.Move, theory.ValueText(now.Value))
	return nil
}

// openSoundTheory opens as much of the theory as is sound, and warns if that is not all.
func (a *app) openSoundTheory() (t *theory.Theory, damaged bool, err error) {
	t, warning, err := a.settings.OpenSoundTheory()
	a.reporter().Warn(warning)
	return t, warning != "", err
}

func theoryExportCommand(a *app) *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "export --out FILE",
		Short: "Write a theory as a book, a table or a repertoire",
		Long: `Write a theory in the format that the file's ending names:

  .db            a book in YaneuraOu's format
  .csv, .arrow   a table with a row for each move
  .txt           a repertoire: a record with variations, which the board opens

With --side, a repertoire has one move at each of that player's turns, and answers every reply
that is good or tempting. Without it, it has the good lines of both players.`,
		Example: `  oneking theory export --out book.db
  oneking theory export --side sente --out sente.txt
  oneking theory export --theory mine --side gote --start "startpos moves 2g2f" --margin 100 --out gote.txt`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			out, start, margin, err := a.settings.TheoryExport()
			if err != nil {
				return err
			}
			t, damaged, err := a.openSoundTheory()
			if err != nil {
				return err
			}
			options := theory.ExportOptions{Margin: margin, Side: a.settings.TheorySide(), Reporter: a.reporter()}
			if start != "" {
				if options.Start, err = positionIn(t, start); err != nil {
					return fmt.Errorf("--start: %w", err)
				}
			}
			write, err := t.Exporter(out, options)
			if err != nil {
				return err
			}
			file := store.File{Path: out, Force: force}
			if err := file.Check(); err != nil {
				return err
			}
			if err := file.Write(write); err != nil {
				return err
			}
			return a.printResult(map[string]any{"out": out, "theory": t.Name(), "positions": t.Positions(), "damaged": damaged},
				"wrote %s from the theory %s, which has %s\n", out, t.Name(), words.Count(t.Positions(), "position"))
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace the file if there is one")
	a.bind(cmd, "theory.dir=theory", "theory.export=out", "theory.margin", "theory.side", "theory.export-start=start")
	return cmd
}
