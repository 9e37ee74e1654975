package main

import (
	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

type verifyResult struct {
	Dataset   string           `json:"dataset"`
	OK        bool             `json:"ok"`
	Games     int              `json:"games"`
	Positions int              `json:"positions"`
	Shards    int              `json:"shards"`
	Damaged   []dataset.Damage `json:"damaged"`
}

func dataVerifyCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify DATASET",
		Short: "Check every file, and replay every game",
		Long: "Check every file's SHA-256, replay every game, and check every row of both tables against the rules.\n" +
			"It changes nothing. The command that made the dataset plays damaged shards again.",
		Example: "  oneking data verify games",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			d, err := openWithGames(args[0])
			if err != nil {
				return err
			}
			damaged, err := d.Verify(cmd.Context(), a.scanOptions())
			if err != nil {
				return err
			}
			return a.printVerify(verifyResult{
				d.Dir(), len(damaged) == 0, d.Games(), d.Positions(), len(d.Shards()), append([]dataset.Damage{}, damaged...),
			})
		},
	}
	a.bind(cmd, "workers")
	return cmd
}

func (a *app) printVerify(r verifyResult) error {
	switch {
	case a.json:
		if err := a.printJSON(r); err != nil {
			return err
		}
	case r.OK:
		a.printf("%s is sound: every hash matches, and every game replays (games %d, positions %d, shards %d)\n",
			r.Dataset, r.Games, r.Positions, r.Shards)
	default:
		for _, damage := range r.Damaged {
			a.printf("%s\n", damage)
		}
	}
	if r.OK {
		return nil
	}
	which := r.Damaged[0].Path
	if len(r.Damaged) > 1 {
		which += " and more"
	}
	return input.Errorf("%s failed its check (%s); the command that made it plays damaged shards again, and keeps the rest", r.Dataset, which)
}
