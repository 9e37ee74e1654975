package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/onekingshogi/oneking/internal/input"
)

var commands []func(*app) *cobra.Command

// register adds a top-level command. Each command's file calls it from init.
func register(build func(*app) *cobra.Command) { commands = append(commands, build) }

// Annotations of commands.
const (
	resumableAnnotation   = "resumable"
	coordinatorAnnotation = "coordinator"
)

// resumable marks cmd, so that an interruption tells the user to run it again to resume.
func resumable(cmd *cobra.Command) { annotate(cmd, resumableAnnotation) }

// coordinator lets cmd accept --workers 0, which leaves the games to other machines.
// See Settings.PlaysLocally.
func coordinator(cmd *cobra.Command) { annotate(cmd, coordinatorAnnotation) }

func annotate(cmd *cobra.Command, key string) {
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	cmd.Annotations[key] = "yes"
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "oneking",
		Short: "Self-play, training and analysis for One King Shogi",
		Example: `  oneking run                        # play, fit, match and report
  oneking show startpos moves 7g7f   # a position and its legal moves`,
		Version:       thisBuild().Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.meter.out)
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print results as JSON")
	root.PersistentFlags().BoolVarP(&a.quiet, "quiet", "q", false, "print no progress or notes")
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
	})
	root.SetFlagErrorFunc(suggestFlag)
	for _, build := range commands {
		root.AddCommand(build(a))
	}
	addBuiltins(root)
	groupCommands(root)
	help := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		a.showDefaults(cmd)
		help(cmd, args)
	})
	eachCommand(root, a.prepare)
	return root
}

// addBuiltins adds cobra's own commands, with examples.
func addBuiltins(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	eachCommand(root, func(cmd *cobra.Command) {
		switch path := cmd.CommandPath(); {
		case path == "oneking help":
			cmd.Example = "  oneking help show"
			cmd.Run, cmd.RunE = nil, func(_ *cobra.Command, args []string) error {
				topic, rest, _ := root.Find(args) // what is not found is left in rest
				if len(rest) > 0 {
					return unknownCommand(topic, rest[0])
				}
				topic.InitDefaultHelpFlag()
				return topic.Help()
			}
		case path == "oneking completion":
			cmd.Example = "  source <(oneking completion bash)"
		case strings.HasPrefix(path, "oneking completion "):
			cmd.Example = fmt.Sprintf("  %s > oneking.%s", path, cmd.Name())
		}
	})
}

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, child := range cmd.Commands() {
		eachCommand(child, visit)
	}
}

// prepare wraps cmd so that it loads its settings before it runs, and so that usage
// errors can be told from failures.
func (a *app) prepare(cmd *cobra.Command) {
	if !cmd.Runnable() {
		cmd.Args, cmd.RunE = cobra.ArbitraryArgs, runGroup
	}
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if check(cmd, args) == nil {
				return nil
			}
			return fmt.Errorf("wrong arguments %s: the usage is `%s`", input.Quote(strings.Join(args, " ")), cmd.UseLine())
		}
	}
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			a.started = true
			if err := a.loadSettings(cmd); err != nil {
				return err
			}
			return run(cmd, args)
		}
	}
}

// runGroup runs a command that only holds other commands.
func runGroup(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) > 0:
		return unknownCommand(cmd, args[0])
	case cmd.HasParent():
		return input.Errorf("%s needs one of: %s", cmd.Name(), strings.Join(commandNames(cmd), ", "))
	}
	return cmd.Help()
}

func commandNames(cmd *cobra.Command) []string {
	var names []string
	for _, child := range cmd.Commands() {
		if child.IsAvailableCommand() {
			names = append(names, child.Name())
		}
	}
	return names
}

func unknownCommand(parent *cobra.Command, name string) error {
	if near := input.Nearest(name, commandNames(parent)); near != "" {
		return input.Errorf("unknown command %s: did you mean %s?", input.Quote(name), near)
	}
	return input.Errorf("unknown command %s: choose from %s", input.Quote(name), strings.Join(commandNames(parent), ", "))
}

func suggestFlag(cmd *cobra.Command, err error) error {
	// A misspelt command has none of the flags that follow it.
	if args := cmd.Flags().Args(); cmd.HasSubCommands() && len(args) > 0 {
		return unknownCommand(cmd, args[0])
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if name, ok := strings.CutPrefix(err.Error(), "unknown flag: --"); ok {
		if near := input.Nearest(name, names); near != "" {
			return input.Errorf("%w: did you mean --%s?", err, near)
		}
	}
	return err
}
