package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/eval/origin"
	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/rules"
)

// weightsInfo is what a weights file says of itself. What it does not say is nil.
type weightsInfo struct {
	Name         string       `json:"name"`
	Hash         string       `json:"hash"`
	Model        string       `json:"model"`
	Parameters   int          `json:"parameters"`
	Inputs       int          `json:"inputs"`
	Width        int          `json:"width,omitempty"`
	AttackInputs bool         `json:"attack_inputs"`
	Rules        *rules.Rules `json:"rules"`

	Parent         *origin.File      `json:"parent"`
	Data           []origin.Source   `json:"data"`
	Settings       map[string]string `json:"settings"`
	TrainingLoss   *float64          `json:"training_loss"`
	ValidationLoss *float64          `json:"validation_loss"`
	Build          *string           `json:"build"`
	Imported       *origin.File      `json:"imported"`
	// Edited says that the weights have changed since the rest was recorded.
	Edited bool `json:"edited"`
}

func weightsInfoCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "info WEIGHTS",
		Short:   "Describe weights: their model, size and rules, and how they were made",
		Example: "  oneking weights info runs/quick/best.weights\n  oneking weights info best --json",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			w, err := eval.Load(args[0])
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(describeWeights(w))
			}
			a.printWeights(describeWeights(w))
			return nil
		},
	}
}

func describeWeights(w *eval.Weights) weightsInfo {
	info := weightsInfo{
		Name: w.Name(), Hash: w.Hash(), Model: w.Model(), Parameters: eval.NumFeatures, Inputs: eval.NumFeatures,
		Width: w.Width(), AttackInputs: w.HasAttackInputs(), Rules: w.Rules(),
	}
	if n := w.Network(); len(n.Units) > 0 {
		info.Inputs, info.Parameters = n.Inputs(), n.Parameters()
	}
	if o := origin.Of(w); o != nil {
		info.Parent, info.Data, info.Settings, info.Imported = o.Parent, o.Data, o.Settings, o.Imported
		info.TrainingLoss, info.ValidationLoss, info.Build, info.Edited = o.TrainingLoss, o.ValidationLoss, &o.Build, o.Hash != w.Hash()
	}
	return info
}

func (a *app) printWeights(info weightsInfo) {
	a.printField("weights", info.Name)
	a.printField("hash", info.Hash)
	model := fmt.Sprintf("%s, %d parameters", info.Model, info.Parameters)
	if info.Width > 0 {
		model += fmt.Sprintf(": %d inputs by %d units", info.Inputs, info.Width)
	}
	if info.AttackInputs {
		model += ", with attack inputs"
	}
	if a.printField("model", model); info.Rules != nil {
		a.printField("rules", info.Rules)
	}
	if info.Build == nil {
		a.printf("\nThese weights have no record of how they were made.\n")
		return
	}
	if a.printf("\n"); info.Edited {
		a.printf("The weights were edited after they were made as follows.\n")
	}
	a.printOrigin(info)
}

func (a *app) printOrigin(info weightsInfo) {
	if info.Imported != nil {
		a.printField("imported from", info.Imported)
	}
	if info.Parent != nil {
		a.printField("parent", info.Parent)
	} else if info.Imported == nil {
		a.printField("parent", "random weights")
	}
	for _, d := range info.Data {
		if d.Games > 0 {
			a.printField("data", fmt.Sprintf("%s: %s, %s", d.File, words.Count(d.Games, "game"), words.Count(d.Positions, "position")))
		} else {
			a.printField("data", fmt.Sprintf("%s: a table of %d positions", d.File, d.Positions))
		}
	}
	if info.TrainingLoss != nil {
		a.printField("training loss", fmt.Sprintf("%.5f", *info.TrainingLoss))
	}
	if info.ValidationLoss != nil {
		a.printField("validation loss", fmt.Sprintf("%.5f", *info.ValidationLoss))
	}
	if a.printField("build", *info.Build); len(info.Settings) > 0 {
		a.printf("\n")
	}
	for _, key := range slices.Sorted(maps.Keys(info.Settings)) {
		a.printf("%-20s %s\n", key, info.Settings[key])
	}
}
