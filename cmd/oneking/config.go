package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func init() { register(configCommand) }

func configCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config [COMMAND]",
		Short: "Print the settings in force",
		Long: `Print every setting with its help, its value and where that came from, as
COMMAND would see them: run, if none is named. The output is a settings file.

Settings come from flags, then ONEKING_* variables, then the file, then the
preset. The key selfplay.games is the variable ONEKING_SELFPLAY_GAMES.`,
		Example: `  oneking config > my.yaml         # edit it, then: oneking run --config my.yaml
  oneking config --config tiny --json
  oneking config selfplay`,
		Args: cobra.MaximumNArgs(1),
		PreRunE: func(cmd *cobra.Command, args []string) error {
			name := cmp.Or(strings.Join(args, ""), "run")
			for other, b := range a.bindings {
				if other.CommandPath() == "oneking "+name {
					a.usePreset(cmd, b.preset)
				}
			}
			if len(args) > 0 && !slices.Contains(commandNames(cmd.Root()), name) {
				return unknownCommand(cmd.Root(), name)
			}
			return nil
		},
		RunE: func(*cobra.Command, []string) error {
			return a.printResult(a.settings.Tree(), "%s", a.settings.YAML())
		},
	}
	a.bind(cmd, "rules", "weights", "workers", "seed", "selfplay.games", "selfplay.nodes")
	coordinator(cmd)
	return cmd
}
