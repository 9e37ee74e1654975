package main

import (
	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/tuning/rescore"
)

func init() { register(rescoreCommand) }

func rescoreCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rescore DATASET... --out DIR",
		Short: "Search the positions of stored games again, for new scores",
		Long: `Search the positions of stored games again, each with its game's history, and
keep the same games with the new scores as a dataset.

The same command again resumes. Settings that you do not give are then the folder's.`,
		Example: `  oneking rescore games --out deeper --nodes 10k
  oneking rescore monday tuesday --out relabelled --weights new.weights`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, datasets []string) error {
			options, err := a.settings.Rescore(datasets)
			if err != nil {
				return err
			}
			return runOnHost(a, cmd, options, rescore.Run, a.printRescore, nil)
		},
	}
	a.bind(cmd, "weights", "params", "workers", "rescore.*")
	resumable(cmd)
	a.distributable(cmd)
	return cmd
}

func (a *app) printRescore(o rescore.Options, r rescore.Result) {
	if r.Rescored == 0 {
		a.printf("%s already has the %s\n", o.Out, words.Count(r.Games, "game"))
		return
	}
	a.printf("%s has the %s\nrescored %d of them now: %s in %.1f s\n", o.Out, words.Count(r.Games, "game"), r.Rescored, words.Count(r.Positions, "position"), r.Seconds)
}
