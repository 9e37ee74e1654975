package main

import (
	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/selfplay/cluster"
)

func init() { register(workerCommand) }

func workerCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Lend this machine's cores to a command that runs on another",
		Long: `Play games and search positions for every command that was started with
--listen or --nats, until stopped. A worker may start first, and waits between jobs.

The server's token comes from ONEKING_TOKEN or --token-file. A worker of the
coordinator's own user and machine finds the token that the coordinator made.`,
		Example: `  oneking run --listen 0.0.0.0:4222                         # on the machine called lab
  oneking worker --nats tls://lab:4222 --token-file token   # on each of the others`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := a.settings.Worker()
			if err != nil {
				return err
			}
			options.Reporter = a.reporter()
			return cluster.Work(cmd.Context(), options)
		},
	}
	a.bind(cmd, "workers", "cluster.nats", "cluster.token-file", "cluster.creds",
		"cluster.tls-cert", "cluster.tls-key", "cluster.tls-ca", "cluster.tls-first")
	return cmd
}
