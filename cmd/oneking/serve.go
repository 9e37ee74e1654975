package main

import (
	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/analysis/web/server"
)

func init() { register(serveCommand) }

func serveCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [DATASET...]",
		Short: "Serve a board on which to explore, analyse and play",
		Long: `Serve a board for the browser: analyse any position with the engine, play against
it, study the opening theory, and explore the games of datasets, which must differ
only in their seeds. Unless --rules is given, the board opens with the datasets'
rules, or else the theory's.

If --listen lets other machines in, the printed address ends with a secret, and
only those who have it are admitted.`,
		Example: `  oneking serve
  oneking serve --theory runs/theory
  oneking serve runs/quick/balance --weights runs/quick/best.weights`,
		RunE: func(cmd *cobra.Command, datasets []string) error {
			options, err := a.settings.Serve()
			if err != nil {
				return err
			}
			if options.Datasets = datasets; len(datasets) > 0 {
				a.note("reading the games")
			}
			board, err := server.Listen(cmd.Context(), options)
			if err != nil {
				return err
			}
			a.reporter().Warn(board.Warnings()...)
			// A failure to print ends the context, and Serve with it.
			_ = a.printResult(map[string]any{"url": board.URL(), "games": board.Games()}, "The board is at %s\n", board.URL())
			a.note("press Ctrl-C to stop")
			return board.Serve(cmd.Context())
		},
	}
	a.bind(cmd, "serve.*", "report.plies", "theory.dir=theory", "review.nodes=review-nodes", "rules", "weights", "params", "threads", "workers")
	return cmd
}
