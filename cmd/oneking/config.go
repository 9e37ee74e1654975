package main

import (
	"github.com/spf13/cobra"
)

func init() { register(configCommand) }

func configCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "config",
		Short:   "Print the settings in force",
		Example: "  oneking config > my.yaml",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.json {
				return a.printJSON(a.settings.Tree())
			}
			a.printf("%s", a.settings.YAML())
			return nil
		},
	}
	a.bind(cmd, "rules", "weights", "workers", "seed")
	coordinator(cmd)
	return cmd
}
