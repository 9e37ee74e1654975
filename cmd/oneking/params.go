package main

import (
	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/engine/params"
)

func init() { register(paramsCommand) }

type parameterResult struct {
	Name    string `json:"name"`
	Value   int    `json:"value"`
	Default int    `json:"default"`
	Min     int    `json:"min"`
	Max     int    `json:"max"`
	Step    int    `json:"step"`
}

func paramsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "params",
		Short:   "Print the search's parameters, as a file for --params",
		Example: "  oneking params > my.params\n  oneking params --params my.params --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			values, err := a.settings.Params()
			if err != nil {
				return err
			}
			if !a.json {
				a.printf("%s", params.Format(values))
				return nil
			}
			var list []parameterResult
			for _, p := range engine.Parameters() {
				list = append(list, parameterResult{p.Name, values.Get(p.Name), p.Default, p.Min, p.Max, p.Step})
			}
			return a.printJSON(map[string]any{"parameters": list})
		},
	}
	a.bind(cmd, "params")
	return cmd
}
