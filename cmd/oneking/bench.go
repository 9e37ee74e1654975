package main

import (
	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/selfplay/engine"
)

func init() { register(benchCommand) }

func benchCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure the search's speed, and print its signature",
		Long: "Search a fixed set of openings and middle games on one thread.\n" +
			"The node count is a signature: it changes only if the engine plays differently.",
		Example: "  oneking bench\n  oneking bench --weights material --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			r, depth := a.settings.Rules(), a.settings.BenchDepth()
			weights, err := a.loadWeights(a.settings.Weights(), r)
			if err != nil {
				return err
			}
			result, err := engine.Bench(cmd.Context(), weights, r, depth)
			if err != nil {
				return err
			}
			seconds := result.Elapsed.Seconds()
			if a.json {
				return a.printJSON(map[string]any{
					"weights": weights.Name(), "rules": r, "positions": result.Positions, "depth": depth,
					"nodes": result.Nodes, "seconds": seconds,
				})
			}
			a.printf("%d positions to depth %d, weights %s, rules %s\n", result.Positions, depth, weights.Name(), r)
			a.printf("nodes (the signature): %d\nseconds: %.3f\n", result.Nodes, seconds)
			if seconds >= 0.01 { // a shorter time says nothing of speed
				a.printf("nodes a second: %.0f\n", float64(result.Nodes)/seconds)
			}
			return nil
		},
	}
	a.bind(cmd, "rules", "weights", "bench.*")
	return cmd
}
