package main

import (
	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/selfplay"
)

func init() { register(selfplayCommand) }

func selfplayCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "selfplay --out DIR",
		Short: "Play the engine against itself, and keep the games as a dataset",
		Long: `Play the engine against itself, and keep the games as a dataset.

The same command again resumes, and a larger --games extends the dataset.
Settings that you do not give are then the dataset's.`,
		Example: `  oneking selfplay --out games --games 2000 --nodes 1000
  oneking selfplay --out training --games 20k --opening random --seed 1
  oneking selfplay --out rook --start "startpos moves 2h5h"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := a.settings.ResumeSelfplay()
			if err != nil {
				return err
			}
			return runOnHost(a, cmd, options, selfplay.Run, a.printSelfplay, nil)
		},
	}
	a.bind(cmd, "rules", "weights", "params", "workers", "seed", "selfplay.*")
	resumable(cmd)
	a.distributable(cmd)
	return cmd
}

func (a *app) printSelfplay(o selfplay.Options, r selfplay.Result) {
	if r.Played == 0 {
		a.printf("%s already has the %s (seed %d)\n", o.Out, words.Count(r.Games, "game"), r.Seed)
		return
	}
	a.printf("%s has the %s (seed %d)\n", o.Out, words.Count(r.Games, "game"), r.Seed)
	a.printf("played %d of them now: %s in %.1f s, %.0f nodes a second\n",
		r.Played, words.Count(r.Positions, "position"), r.Seconds, float64(r.Nodes)/r.Seconds)
}
