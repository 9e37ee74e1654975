package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/selfplay/match/tournament"
)

func init() { register(tournamentCommand) }

func tournamentCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament [PLAYER...]",
		Short: "Rate several players together, by a round robin or a gauntlet",
		Long: `Play a match between every two players, and rate them all against the first.

A player is as in a match, followed by any number of ,KEY=VALUE. The keys are
name, params, nodes, depth, movetime, tc, and any option of the player.

A folder remembers its players, so name only the newcomers.`,
		Example: `  oneking tournament best linear material --out ratings
  oneking tournament new.weights,name=friday --out ratings
  oneking tournament best best,nodes=2000 best,nodes=4000,name=strong
  oneking tournament new.weights best tuned.params "usi:./other,USI_Hash=64" --gauntlet`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := a.settings.Tournament(args)
			if err != nil {
				return err
			}
			if options.Out != "" {
				resumable(cmd)
			}
			options.Publish = report.PublishTournament
			return runOnHost(a, cmd, options, tournament.Run, a.printTournament, func(r tournament.Result) bool { return r.Games > 0 })
		},
	}
	a.bind(cmd, "tournament.*", "rules", "weights", "params", "workers", "seed")
	cmd.Flags().Lookup("weights").Usage = paramsWeightsUsage
	a.distributable(cmd)
	return cmd
}

func (a *app) printTournament(o tournament.Options, r tournament.Result) {
	a.printf("%s", report.TournamentText(r))
	if o.Out != "" {
		a.printf("Page: %s\n", filepath.Join(o.Out, report.PageName))
	}
}
