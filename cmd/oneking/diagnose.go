package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/tuning/diagnose"
)

func init() { register(diagnoseCommand) }

func diagnoseCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diagnose DATASET... --out DIR",
		Short: "Show where an evaluation is wrong",
		Long: `Set each stored position's static value against its search score and its game's
outcome. Write a page (index.html), its numbers (diagnosis.json), and a table of
every position (positions.arrow). A DATASET is what tune takes.`,
		Example: `  oneking diagnose games --out diagnosis
  oneking diagnose deeper --weights new.weights --worst 30 --out diagnosis`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, data []string) error {
			options, err := a.settings.Diagnose(data)
			if err != nil {
				return err
			}
			options.Reporter, options.Publish = a.reporter(), report.PublishDiagnosis
			result, err := diagnose.Run(cmd.Context(), options)
			if err != nil {
				return err
			}
			a.reporter().Warn(result.Warnings...)
			return a.printResult(result, "%s\nPage: %s\n", report.DiagnosisText(result), filepath.Join(options.Out, report.PageName))
		},
	}
	a.bind(cmd, "rules", "weights", "workers", "diagnose.*",
		"tune.score-scale", "tune.skip-plies", "tune.skip-checks", "tune.skip-captures", "tune.skip-mates")
	cmd.Flags().Lookup("rules").Usage = "the rules of tables; datasets record their own"
	return cmd
}
