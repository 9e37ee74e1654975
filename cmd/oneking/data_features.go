package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/tuning"
)

func dataFeaturesCommand(a *app) *cobra.Command {
	var out outputFile
	cmd := &cobra.Command{
		Use:   "features DATASET... --out FILE.arrow",
		Short: "Write what a network's trainer sees, as an Arrow table",
		Long: `Write the positions that tune would train a network on, as an Arrow table: each
one's active inputs, its target, and whether it is held out for validation.
A DATASET is what tune takes.`,
		Example: "  oneking data features games --out features.arrow",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, data []string) error {
			options, err := a.settings.Features(data)
			if err = cmp.Or(out.check(), err); err != nil {
				return err
			}
			options.Out, options.Force, options.Reporter = out.Path, out.Force, a.reporter()
			r, err := tuning.WriteFeatures(cmd.Context(), options)
			if err != nil {
				return err
			}
			return a.printResult(r, "Wrote %s, for a network of %d inputs under the rules %s.\n%s", out.Path, r.Inputs, r.Rules, positionsText(r.Positions))
		},
	}
	out.bind(cmd)
	a.bind(cmd, "rules", "weights", "workers", "tune.attack-inputs")
	a.bind(cmd, tuning.SampleKeys...)
	cmd.Flags().Lookup("rules").Usage = "the rules of tables; datasets record their own"
	cmd.Flags().Lookup("weights").Usage = "the network whose inputs to write"
	return cmd
}
