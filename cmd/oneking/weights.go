package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/eval/safetensors"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
)

func init() { register(weightsCommand) }

func weightsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "weights",
		Short: "Describe weights, and carry a network to and from another trainer",
		Example: `  oneking weights info new.weights
  oneking weights export best --out start.safetensors`,
	}
	cmd.AddCommand(weightsInfoCommand(a), weightsExportCommand(a), weightsImportCommand(a))
	return cmd
}

// outputFile is the file that --out and --force give.
type outputFile struct{ store.File }

func (f *outputFile) bind(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.Path, "out", "", "the `FILE` to write")
	cmd.Flags().BoolVar(&f.Force, "force", false, "replace the file if there is one")
}

func (f *outputFile) check() error {
	if f.Path == "" {
		return input.Errorf("--out FILE is needed")
	}
	return f.Check()
}

// writtenWeights is the result of an export or an import.
type writtenWeights struct {
	Out  string `json:"out"`
	Hash string `json:"hash"`
}

func weightsExportCommand(a *app) *cobra.Command {
	var out outputFile
	cmd := &cobra.Command{
		Use:     "export WEIGHTS --out FILE.safetensors",
		Short:   "Write a network as floats in a safetensors file, with its table of views",
		Example: "  oneking weights export best --out start.safetensors",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			w, err := eval.Load(args[0])
			if err != nil {
				return err
			}
			data, err := safetensors.Export(w)
			if err = cmp.Or(err, out.check()); err != nil {
				return err
			}
			if err := out.Write(store.Bytes(data)); err != nil {
				return err
			}
			return a.printResult(writtenWeights{out.Path, w.Hash()}, "Wrote %s.\n", out.Path)
		},
	}
	out.bind(cmd)
	return cmd
}

func weightsImportCommand(a *app) *cobra.Command {
	var out outputFile
	cmd := &cobra.Command{
		Use:     "import FILE.safetensors --out FILE",
		Short:   "Round a network in a safetensors file to weights that the engine plays",
		Example: "  oneking weights import trained.safetensors --out trained.weights",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			data, err := input.ReadFile(args[0], safetensors.MaxFileSize)
			if err != nil {
				return err
			}
			w, err := safetensors.Import(args[0], data, a.settings.GivenRules())
			if err = cmp.Or(err, out.check()); err != nil {
				return err
			}
			if err := out.Write(store.Bytes(w.Encode())); err != nil {
				return err
			}
			return a.printResult(writtenWeights{out.Path, w.Hash()}, "Wrote %s, under the rules %s. To test it: oneking match %[1]s best\n", out.Path, w.Rules())
		},
	}
	out.bind(cmd)
	a.bind(cmd, "rules")
	cmd.Flags().Lookup("rules").Usage = "the rules that it was trained under, if not those that the file states"
	return cmd
}

// loadWeights loads a weights file or a built-in name, and warns if they were
// trained under other rules than r.
func (a *app) loadWeights(name string, r rules.Rules) (*eval.Weights, error) {
	w, err := eval.Load(name)
	if err != nil {
		return nil, err
	}
	a.reporter().Warn(w.Warning(r))
	return w, nil
}
