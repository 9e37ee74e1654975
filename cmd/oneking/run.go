package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/cmd/oneking/internal/pipeline"
	"github.com/onekingshogi/oneking/configs"
	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/tuning/loop"
)

func init() { register(runCommand) }

func runCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Train weights by self-play, then report on the game's balance",
		Long: `Train weights by generations of self-play and fits: linear weights first, and then a
network. The best weights then play an opening theory's lines, for a report on the game's balance.
Under other rules or starts, several replicas of them each grow a theory and play.

The same command again resumes, and a larger --generations or a --budget extends the run.
A setting that you leave out is then taken from the run's config.yaml.
--games, --nodes and --opening are self-play's.`,
		Example: `  oneking run
  oneking run --budget 1h
  oneking run --rules ko --weights best --out ko`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := a.settings.Run()
			if err != nil {
				return err
			}
			if !a.json {
				options.Loop.OnGeneration = a.printGeneration
			}
			if options.Loop.Selfplay.Host, err = a.host(cmd); err != nil {
				return err
			}
			result, err := pipeline.Run(cmd.Context(), options)
			if err != nil {
				return err
			}
			return a.printRun(result)
		},
	}
	a.bind(cmd, "rules", "weights", "params", "workers", "seed", "run.*", "selfplay.*", "match.pairs", "match.sprt",
		"match.nodes=match-nodes", "match.movetime=match-movetime")
	for _, key := range configs.Keys("tune.*") {
		if key.Name != "tune.out" && key.Name != "tune.force" {
			a.bind(cmd, key.Name)
		}
	}
	cmd.Flags().Lookup("weights").Usage = startUsage
	cmd.Flags().Lookup("games").Usage = "self-play games in each generation"
	cmd.Flags().Lookup("pairs").Usage = "most pairs of games in each promotion match"
	a.usePreset(cmd, configs.RunPreset)
	resumable(cmd)
	a.distributable(cmd)
	return cmd
}

func (a *app) printGeneration(g loop.Generation) {
	fit, decision := g.Fit, "not kept"
	if g.Promoted {
		decision = "kept"
	}
	if g.Match.Verdict != "" {
		decision = fmt.Sprintf("%s (SPRT %s)", decision, g.Match.Verdict)
	}
	split, before, after := "training", fit.Before.Training, fit.After.Training
	if fit.After.Validation != nil {
		split, before, after = "validation", *fit.Before.Validation, *fit.After.Validation
	}
	a.printf("Generation %d: %d games; %s fit on %d positions, %s loss %.4f to %.4f\n",
		g.Number, g.Games, fit.Model, fit.Positions.Training, split, before, after)
	if g.Opponent != "" {
		a.printf("  against %s, in %s: Elo %s\n", g.Opponent, words.Count(int(g.Match.Pairs.Total()), "pair"), g.Match.Elo)
		return
	}
	a.printf("  against the best so far, in %s: Elo %s; %s\n", words.Count(int(g.Match.Pairs.Total()), "pair"), g.Match.Elo, decision)
}

func (a *app) printRun(r pipeline.Result) error {
	if r.OutOfTime {
		a.note("the budget ran out in generation %d; the same command goes on from there", len(r.Generations)+1)
	}
	for _, warning := range r.Balance.Warnings {
		a.warn("%s", warning)
	}
	if a.json {
		return a.printJSON(r)
	}
	a.printf("\n%sWeights: %s (from %s)\nReport: %s\n", r.Text(), r.Weights, r.Best.Name(), r.Report)
	return nil
}
