package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/selfplay/match"
)

func init() { register(matchCommand) }

const paramsWeightsUsage = "the weights of a player that is a parameters file"

func matchCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match A B",
		Short: "Measure one player against another, in Elo",
		Long: `Measure player A against player B, playing each opening twice with the colours swapped.

A player is a weights file, a built-in name (material, linear, nnue, nnue2, best),
a parameters file, or usi:COMMAND for an outside engine.`,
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
			if options.Host, err = a.host(cmd); err != nil {
				return err
			}
			result, err := match.Run(cmd.Context(), options)
			if result.Games == 0 {
				return err
			}
			return cmp.Or(err, a.printMatch(options, result))
		},
	}
	a.bind(cmd, "rules", "weights", "params", "workers", "seed", "match.*")
	cmd.Flags().Lookup("weights").Usage = paramsWeightsUsage
	a.distributable(cmd)
	return cmd
}

func (a *app) printMatch(o match.Options, r match.Result) error {
	if a.json {
		return a.printJSON(r)
	}
	a.printRow("A", "%s", o.A.Describe())
	a.printRow("B", "%s", o.B.Describe())
	a.printRow("rules", "%v (seed %d)", r.Rules, r.Seed)
	a.printRow("games", "%d: A won %d, B won %d, %d drawn or unfinished", r.Games, r.A.Wins, r.B.Wins, r.Draws)
	a.printRow("endings", "%s", listCounts(r.Terminations))
	for i, side := range []match.Side{r.A, r.B} {
		if len(side.Forfeits) > 0 {
			a.printRow("forfeits", "by %c: %s", 'A'+i, listCounts(side.Forfeits))
		}
	}
	a.printMatchStats(r.Stats)
	return nil
}

// listCounts puts the commonest first.
func listCounts(counts map[string]int) string {
	names := slices.SortedFunc(maps.Keys(counts), func(x, y string) int {
		return cmp.Or(counts[y]-counts[x], strings.Compare(x, y))
	})
	for i, name := range names {
		names[i] = fmt.Sprintf("%d %s", counts[name], name)
	}
	return strings.Join(names, ", ")
}
