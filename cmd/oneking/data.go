package main

import (
	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func init() { register(dataCommand) }

func dataCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "data",
		Short: "Describe, verify, export and import datasets, and write their features",
		Example: `  oneking data info games
  oneking data export games > games.txt`,
	}
	cmd.AddCommand(dataInfoCommand(a), dataVerifyCommand(a), dataExportCommand(a), dataImportCommand(a), dataFeaturesCommand(a))
	return cmd
}

func (a *app) scanOptions() dataset.ScanOptions {
	return dataset.ScanOptions{Workers: a.settings.Workers(), Reporter: a.reporter()}
}

func openWithGames(dir string) (*dataset.Dataset, error) {
	d, err := dataset.Open(dir)
	if err == nil && d.Games() == 0 {
		err = input.Errorf("%s holds no games yet; let the command that made it go on", dir)
	}
	return d, err
}

func dataExportCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export DATASET",
		Short: "Print a dataset's games as text",
		Long: "Print a \"# rules:\" line, then a game a line: the position with its moves, a tab,\n" +
			"the result, a tab, the termination. `data import` reads it back. Scores are left out.",
		Example: "  oneking data export games > games.txt",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if a.json {
				return input.Errorf("data export prints only text: leave out --json, or read the Arrow tables in %s", args[0])
			}
			d, err := openWithGames(args[0])
			if err != nil {
				return err
			}
			return d.Export(cmd.Context(), a.stdout, a.scanOptions())
		},
	}
	a.bind(cmd, "workers")
	return cmd
}
