package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay/match"
)

func init() { register(matchCommand) }

const paramsWeightsUsage = "the weights of a player that is a parameters file"

func matchCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match A B",
		Short: "Measure one player against another, in Elo",
		Long: `Measure player A against player B, playing each opening twice with the colours swapped.

A player is built-in weights (` + eval.BuiltInNames + `),
a weights file, a parameters file, or usi:COMMAND for an outside engine.`,
		Example: `  oneking match best material --pairs 100
  oneking match best best --nodes-a 2000 --nodes-b 1000
  oneking match best best --option-a lmr_base=180 --tc 10+0.1
  oneking match best best --option-a Theory=theory --opening-plies 0 --vary
  oneking match best "usi:./old-oneking usi" --movetime 5 --sprt 0,25 --out test`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := a.settings.MatchBetween(args[0], args[1])
			if err != nil {
				return err
			}
			if options.Out != "" {
				resumable(cmd)
			}
			return runOnHost(a, cmd, options, match.Run, a.printMatch, func(r match.Result) bool { return r.Games > 0 })
		},
	}
	a.bind(cmd, "rules", "weights", "params", "workers", "seed", "match.*")
	cmd.Flags().Lookup("weights").Usage = paramsWeightsUsage
	a.distributable(cmd)
	return cmd
}

func (a *app) printMatch(o match.Options, r match.Result) {
	a.printRow("A", "%s", o.A.Describe())
	a.printRow("B", "%s", o.B.Describe())
	a.printRow("rules", "%v (seed %d)", r.Rules, r.Seed)
	a.printRow("games", "%d: A won %d, B won %d, %d drawn or unfinished", r.Games, r.A.Wins, r.B.Wins, r.Draws)
	a.printRow("endings", "%s", listCounts("%[2]d %[1]s", r.Terminations))
	for i, side := range []match.Side{r.A, r.B} {
		if len(side.Forfeits) > 0 {
			a.printRow("forfeits", "by %c: %s", 'A'+i, listCounts("%[2]d %[1]s", side.Forfeits))
		}
	}
	a.printMatchStats(r.Stats)
}

// listCounts formats each name with its count, the commonest first.
func listCounts(format string, counts map[string]int) string {
	names := slices.SortedFunc(maps.Keys(counts), func(x, y string) int {
		return cmp.Or(counts[y]-counts[x], strings.Compare(x, y))
	})
	for i, name := range names {
		names[i] = fmt.Sprintf(format, name, counts[name])
	}
	return strings.Join(names, ", ")
}
