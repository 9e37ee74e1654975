package main

import (
	"github.com/spf13/cobra"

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
			if options.Host, err = a.host(cmd); err != nil {
				return err
			}
			result, err := rescore.Run(cmd.Context(), options)
			if err != nil {
				return err
			}
			return a.printRescore(options.Out, result)
		},
	}
	a.bind(cmd, "weights", "params", "workers", "rescore.*")
	resumable(cmd)
	a.distributable(cmd)
	return cmd
}

func (a *app) printRescore(dir string, r rescore.Result) error {
	switch {
	case a.json:
		return a.printJSON(r)
	case r.Rescored == 0:
		a.printf("%s already has the %d games\n", dir, r.Games)
	default:
		a.printf("%s has the %d games\nrescored %d of them now: %d positions in %.1f s\n", dir, r.Games, r.Rescored, r.Positions, r.Seconds)
	}
	return nil
}
