package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/web/report"
)

func init() { register(reportCommand) }

func reportCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report DATASET... --out DIR",
		Short: "Measure the balance and the openings of stored games",
		Long: `Measure the balance and the openings of stored games, and write a page that works
offline (index.html), its numbers (report.json) and the opening tree
(openings.csv, openings.arrow). Datasets must differ only in their seeds.`,
		Example: `  oneking report games --out report
  oneking report monday tuesday --out report --json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, datasets []string) error {
			dir, options, err := a.settings.Report()
			if err != nil {
				return err
			}
			if err := report.Check(dir); err != nil {
				return err
			}
			read := a.settings.Analysis()
			if read.Theory, err = a.settings.ReportTheory(); err != nil {
				return err
			}
			read.Reporter = a.reporter()
			summary, err := analysis.Analyze(cmd.Context(), datasets, read)
			if err != nil {
				return err
			}
			if err := report.Write(dir, summary, options); err != nil {
				return err
			}
			a.reporter().Warn(summary.Warnings...)
			return a.printResult(summary, "%sReport: %s\n", report.BalanceText(summary, nil), filepath.Join(dir, report.PageName))
		},
	}
	a.bind(cmd, "report.*", "workers")
	return cmd
}
