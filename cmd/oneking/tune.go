package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning"
)

var startUsage = "where to start from: a weights file, or one of " + eval.BuiltInNames

func init() { register(tuneCommand) }

func tuneCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune DATASET... --out FILE",
		Short: "Fit evaluation weights to games",
		Long: `Fit evaluation weights to games. A DATASET is a folder of games, or an Arrow
file with the columns sfen and outcome and, if it has them, score, game and ply.

It trains a network if --weights names one, or if --model nnue or one of a
network's flags is given. Otherwise it fits the linear model.`,
		Example: `  oneking tune games --weights material --out new.weights
  oneking tune games more-games --weights best --out net.weights
  oneking tune games --width 128 --out wide.weights`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := a.settings.Tune(args)
			if err != nil {
				return err
			}
			options.Reporter = a.reporter()
			result, err := tuning.Fit(cmd.Context(), options)
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(result)
			}
			a.printFit(result)
			a.adviseMatch(options.Out, result)
			return nil
		},
	}
	a.bind(cmd, "rules", "weights", "workers", "seed", "tune.*")
	cmd.Flags().Lookup("rules").Usage = "the rules of tables; datasets record their own"
	cmd.Flags().Lookup("weights").Usage = startUsage
	cmd.Flags().Lookup("seed").Usage = "nnue: decides the first weights and the order of positions (default 0)"
	resumable(cmd)
	return cmd
}

// adviseMatch names the match that measures a fit: the one against its start.
func (a *app) adviseMatch(out string, r *tuning.Result) {
	if r.KeptStart {
		a.printf("\nWrote %s with the starting weights, since no epoch improved on them: the games are too few.\n", out)
		return
	}
	if g := r.Gain; g != nil && g.Bounded() {
		a.printf("\nGain on the held-out games, at equal scales: %+.5f (95%%: %+.5f to %+.5f).", g.Value, g.Low, g.High)
	}
	if r.Gain != nil && !(r.Gain.Low > 0) {
		a.printf("\nThe games are too few to show an improvement on %s, and the new weights may be weaker: add games.", r.Start)
	}
	opponent := r.Start
	if opponent == "random" {
		opponent = a.settings.Weights()
	}
	a.printf("\nWrote %s. To test it: oneking match %[1]s %s\n", out, opponent)
}

func (a *app) printFit(r *tuning.Result) {
	unit := "iteration"
	if r.Model == tuning.Network {
		unit = "epoch"
	}
	a.printf("Fitted %s from %s under the rules %s in %.1f s, keeping %s %d of %d.\n",
		r.Model, r.Start, r.Rules, r.Seconds, unit, r.After.Step, len(r.Curve)-1)
	if r.Width > 0 {
		a.printf("Hidden units: %d.\n", r.Width)
	}
	a.printf("%s", positionsText(r.Positions))
	a.printf("Score scale: %g in the data, %d in the new weights.\n\n", r.ScoreScale, eval.Scale)
	a.printf("%-12s %8s %8s\n", "loss", "before", "after")
	a.printf("%-12s %8.5f %8.5f\n", "training", r.Before.Training, r.After.Training)
	if r.After.Validation != nil {
		a.printf("%-12s %8.5f %8.5f\n", "validation", *r.Before.Validation, *r.After.Validation)
	}
	a.printf("%-12s %8s %+8.5f\n", "quantisation", "", r.Quantisation)
	if len(r.PieceValues) > 0 {
		a.printf("\n%-12s %8s %8s\n", "piece", "board", "hand")
	}
	for _, v := range r.PieceValues {
		if v.Hand == nil {
			a.printf("%-12s %8d\n", v.Piece, v.Board)
		} else {
			a.printf("%-12s %8d %8d\n", v.Piece, v.Board, *v.Hand)
		}
	}
}

func positionsText(n tuning.Positions) string {
	return fmt.Sprintf("Positions: %d for training, %d for validation.\n"+
		"Left out: %d opening plies and repeats, %d checks, %d captures, %d mates, %d unlabelled.\n",
		n.Training, n.Validation, n.Opening, n.Checks, n.Captures, n.Mates, n.Unlabelled)
}
