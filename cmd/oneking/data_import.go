package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func dataImportCommand(a *app) *cobra.Command {
	var options dataset.ImportOptions
	cmd := &cobra.Command{
		Use:   "import FILE --out DIR",
		Short: "Make a dataset of games written as text",
		Long: `Make a dataset of games written as text: a game a line, a CSV or TSV with headings, or records
such as the board saves. Moves are in USI (2g2f) or Western notation (P-2f). After them come the
result (sente, black or 1-0; gote, white or 0-1; draw or 1/2-1/2) and the termination, or "resign".
A game that has no result, and that its moves do not end, is stored as unfinished.
A "# rules:" line gives the rules.
FILE may be - for standard input. One bad line stops the whole import, unless --skip-bad is given.`,
		Example: `  oneking data import games.txt --out club
  echo 'startpos moves 2g2f 8c8d 1-0' | oneking data import - --out one --rules ko`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.Out == "" {
				return input.Errorf("data import needs --out DIR: the folder for the new dataset")
			}
			options.Rules, options.Reporter = a.settings.GivenRules(), a.reporter()
			summary, err := a.importGames(cmd.Context(), args[0], options)
			if err != nil {
				return err
			}
			return a.printImport(summary)
		},
	}
	cmd.Flags().StringVar(&options.Out, "out", "", "the new dataset's `DIR`")
	cmd.Flags().BoolVar(&options.SkipBad, "skip-bad", false, "leave out bad lines, with a warning for each")
	a.bind(cmd, "rules")
	resumable(cmd)
	return cmd
}

func (a *app) importGames(ctx context.Context, path string, options dataset.ImportOptions) (dataset.ImportSummary, error) {
	if path == "-" {
		options.Name = "standard input"
		return dataset.Import(ctx, a.stdin, options)
	}
	f, err := input.Open(path)
	if err != nil {
		return dataset.ImportSummary{}, err
	}
	defer func() { _ = f.Close() }()
	options.Name = path
	return dataset.Import(ctx, f, options)
}

func (a *app) printImport(summary dataset.ImportSummary) error {
	for _, damage := range summary.Mended {
		a.warn("%s; it was written again", damage)
	}
	if summary.NoResult > 0 {
		a.warn("games with no result are stored as unfinished: %d of %d", summary.NoResult, summary.Games)
	}
	if a.json {
		return a.printJSON(summary)
	}
	a.printField("imported to", summary.Dir)
	a.printField("rules", summary.Rules)
	a.printTally(summary.Tally)
	if summary.Skipped > 0 {
		a.printField("skipped lines", summary.Skipped)
	}
	a.printf("\nAs in shogi, \"black\" and \"1-0\" mean Sente, the first player; \"white\" and \"0-1\" mean Gote.\n")
	return nil
}
