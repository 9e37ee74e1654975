package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/tuning/spsa"
)

func init() { register(spsaCommand) }

func spsaCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "spsa --out DIR",
		Short: "Tune the search's parameters by playing games",
		Long: `Tune the search's parameters by SPSA, starting from the defaults or from --params.

It writes DIR/tuned.params, which every playing command takes as --params, and a
page with each parameter's path. The same command again resumes.`,
		Example: `  oneking spsa --out tuned --pairs 20k
  oneking spsa --out lmr --only 'lmr_*' --nodes 5000
  oneking match tuned/tuned.params best --sprt 0,10`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := a.settings.SPSA()
			if err != nil {
				return err
			}
			options.Publish = report.PublishSPSA
			return runOnHost(a, cmd, options, spsa.Run, a.printSPSA, func(r spsa.Result) bool { return r.Pairs > 0 })
		},
	}
	a.bind(cmd, "spsa.*", "rules", "weights", "params", "workers", "seed")
	cmd.Flags().Lookup("params").Usage = "a file of the values to start from"
	resumable(cmd)
	a.distributable(cmd)
	return cmd
}

func (a *app) printSPSA(o spsa.Options, r spsa.Result) {
	a.printf("%sParameters: %s\nPage: %s\n", report.SPSAText(r), r.File, filepath.Join(o.Out, report.PageName))
}
