package main

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/selfplay/match/tournament"
)

func init() { register(tournamentCommand) }

func tournamentCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament PLAYER PLAYER...",
		Short: "Rate several players together, by a round robin or a gauntlet",
		Long: `Play a match between every two players, and rate them all against the first.

A player is as in a match, followed by any number of ,KEY=VALUE. The keys are
name, params, nodes, depth, movetime, tc, and any option of the player.`,
		Example: `  oneking tournament best linear material --out ratings
  oneking tournament best best,nodes=2000 best,nodes=4000,name=strong
  oneking tournament new.weights best tuned.params "usi:./other,USI_Hash=64" --gauntlet`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := a.settings.Tournament(args)
			if err != nil {
				return err
			}
			if options.Out != "" {
				resumable(cmd)
			}
			options.Publish = report.PublishTournament
			if options.Host, err = a.host(cmd); err != nil {
				return err
			}
			result, err := tournament.Run(cmd.Context(), options)
			if result.Games == 0 {
				return err
			}
			if a.json {
				return cmp.Or(err, a.printJSON(result))
			}
			if a.printf("%s", report.TournamentText(result)); options.Out != "" {
				a.printf("Page: %s\n", filepath.Join(options.Out, report.PageName))
			}
			return err
		},
	}
	a.bind(cmd, "tournament.*", "rules", "weights", "params", "workers", "seed")
	cmd.Flags().Lookup("weights").Usage = paramsWeightsUsage
	a.distributable(cmd)
	return cmd
}
