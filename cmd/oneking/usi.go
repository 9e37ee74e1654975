package main

import (
	"bufio"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/selfplay/usi"
)

func init() { register(usiCommand) }

func usiCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "usi",
		Short: "Run as a USI engine on standard input and output",
		Long: `Run as a USI engine on standard input and output.

A host that cannot pass arguments may start plain oneking, which becomes the
engine when the first line of its input is usi.`,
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
				Threads: a.settings.Threads(),
			})
		},
	}
	a.bind(cmd, "rules", "weights", "params", "threads")
	return cmd
}

// hostWait is how long oneking without arguments waits for a host's first line. A
// script may have left it a pipe to which nothing is ever written.
const hostWait = 5 * time.Second

// argsOrUSI returns the arguments to run with. Hosts start an engine with none, and then send `usi`.
func (a *app) argsOrUSI(args []string, stdinIsTerminal bool) []string {
	if len(args) > 0 || stdinIsTerminal {
		return args
	}
	in, firstLine := bufio.NewReader(a.stdin), make(chan string, 1)
	go func() {
		line, _ := in.ReadSlice('\n') // what was read before an error decides
		firstLine <- string(line)
	}()
	select {
	case line := <-firstLine:
		if strings.Trim(line, "\uFEFF \t\r\n") == "usi" {
			a.stdin = io.MultiReader(strings.NewReader(line), in)
			return []string{"usi"}
		}
	case <-time.After(hostWait):
	}
	return args
}
