package main

import (
	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/selfplay/usi"
)

func init() { register(usiCommand) }

func usiCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "usi",
		Short: "Run as a USI engine on standard input and output",
		Example: `  printf 'position startpos moves 7g7f\ngo nodes 10000\n' | oneking usi
  oneking match best "usi:oneking usi --weights material"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			params, err := a.settings.Params()
			if err != nil {
				return err
			}
			return usi.Serve(cmd.Context(), a.stdin, a.stdout, usi.Options{
				Name: "oneking " + thisBuild().Version, Rules: a.settings.Rules(), Weights: a.settings.Weights(), Params: params,
			})
		},
	}
	a.bind(cmd, "rules", "weights", "params")
	return cmd
}
