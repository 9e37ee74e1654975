// Oneking trains and studies engines for One King Shogi. Run `oneking help`
// for its commands.
//
// # Adding a command
//
// A command is one file. It reads settings, calls a package and prints:
//
//	func init() { register(demoCommand) }
//
//	func demoCommand(a *app) *cobra.Command {
//		cmd := &cobra.Command{
//			Use: "demo --out DIR", Short: "Play some games", Args: cobra.NoArgs,
//			Example: "  oneking demo --out games",
//			RunE: func(cmd *cobra.Command, _ []string) error {
//				options, err := a.settings.Demo()
//				if err != nil {
//					return err
//				}
//				return runOnHost(a, cmd, options, demo.Run, a.printDemo, nil)
//			},
//		}
//		a.bind(cmd, "rules", "workers", "demo.*", "selfplay.nodes", "match.nodes=match-nodes")
//		resumable(cmd)
//		a.distributable(cmd)
//		return cmd
//	}
//
//	func (a *app) printDemo(o demo.Options, r demo.Result) { a.printf("%s has %d games\n", o.Out, r.Games) }
//
// Errors from input.Errorf end with status 2, and others with 1. A command that
// a signal stops returns its context's error, and ends with 130.
//
// Its tests are scripts in testdata/script; see script_test.go.
package main
