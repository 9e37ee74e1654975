package main

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/analysis/problems"
)

func init() { register(problemsCommand) }

func problemsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "problems DATASET... --out DIR",
		Short: "Make tsume problems from stored games",
		Long: `Make tsume problems from the ends of won games: wins by checks with one solution, and no idle piece.
It writes problems.json, and a page that works offline on which to solve them.

The same command again resumes, and mines only games that are new. Ready-made problems are in "oneking serve".`,
		Example: "  oneking problems games --out problems\n  oneking problems games --out few --games 200 --keep 20",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, datasets []string) error {
			options, err := a.settings.Problems(datasets)
			if err != nil {
				return err
			}
			return runOnHost(a, cmd, options, problems.Mine, a.printProblems, nil)
		},
	}
	a.bind(cmd, "problems.*")
	resumable(cmd)
	a.distributable(cmd)
	return cmd
}

func (a *app) printProblems(o problems.Options, set *problems.Set) {
	a.printf("rules %s; games mined: %d, problems found: %d, kept: %d\n", set.Rules, set.Games, set.Found, len(set.Problems))
	byLength := map[int]int{}
	for _, p := range set.Problems {
		byLength[p.Plies]++
	}
	for _, plies := range slices.Sorted(maps.Keys(byLength)) {
		a.printf("%4d plies: %d\n", plies, byLength[plies])
	}
	a.printf("Problems: %s\nPage: %s\n", filepath.Join(o.Out, problems.JSONName), filepath.Join(o.Out, problems.PageName))
}
