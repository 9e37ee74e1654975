package main

import (
	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/internal/words"
)

func init() { register(bookCommand) }

func bookCommand(a *app) *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "book DATASET... --out FILE",
		Short: "Make an opening book from stored games",
		Long: `Make an opening book, in YaneuraOu's text format, from the moves that the players
chose in stored games. Random opening plies and moves that lose by force are left out.`,
		Example: "  oneking book games --out book.db --plies 16 --min-games 5",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, datasets []string) error {
			options, err := a.settings.Book()
			if err != nil {
				return err
			}
			options.Force = force
			result, err := analysis.WriteBook(cmd.Context(), datasets, options)
			if err != nil {
				return err
			}
			a.reporter().Warn(result.Warnings...)
			return a.printResult(result, "Book: %s\nPositions: %d, from %s under the rules %s\n", result.Path, result.Positions, words.Count(result.Games, "game"), result.Rules)
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace the file if there is one")
	a.bind(cmd, "book.*", "workers")
	return cmd
}
