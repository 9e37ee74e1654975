package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/tuning"
)

type datasetInfo struct {
	dataset.Info
	// Hash is what the origin of weights calls the dataset.
	Hash string `json:"hash"`
}

func dataInfoCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "info DATASET",
		Short:   "Describe a dataset: its settings, size and results",
		Long:    "Describe a dataset: its settings, size and results. It may still be being written.",
		Example: "  oneking data info games\n  oneking data info runs/quick/balance --json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			d, err := dataset.Open(args[0])
			if err != nil {
				return err
			}
			info, err := d.Info(cmd.Context(), a.scanOptions())
			if err != nil {
				return err
			}
			described := datasetInfo{info, tuning.DatasetHash(d)}
			if a.json {
				return a.printJSON(described)
			}
			a.printInfo(described)
			return nil
		},
	}
	a.bind(cmd, "workers")
	return cmd
}

// printField prints a line of two columns, unless the value is empty.
func (a *app) printField(name string, value any) {
	if text := fmt.Sprint(value); text != "" {
		a.printf("%-15s %s\n", name, text)
	}
}

func (a *app) printInfo(info datasetInfo) {
	a.printField("dataset", info.Dir)
	a.printField("hash", info.Hash)
	a.printField("format", fmt.Sprintf("version %d, by %s", info.Version, info.Program))
	a.printSpec(info.Spec)
	a.printf("\n")
	a.printTally(info.Tally)
	a.printField("shards", fmt.Sprintf("%d, of up to %s", info.Shards, words.Count(info.ShardGames, "game")))
	if info.Positions > 0 {
		a.printField("size", fmt.Sprintf("%.2f MB, %.1f bytes a position", float64(info.Bytes)/1e6, float64(info.Bytes)/float64(info.Positions)))
	}
	if info.Missing > 0 {
		a.printField("gaps", words.Count(info.Missing, "game")+" missing before the last one")
	}
	if info.Open || info.Games == 0 || info.Missing > 0 {
		a.printField("state", "still being written, or stopped early: the command that made it goes on")
	}
}

func (a *app) printSpec(spec dataset.Spec) {
	a.printField("kind", spec.Kind)
	a.printField("rules", spec.Rules)
	if spec.Kind != dataset.KindImport {
		a.printField("seed", spec.Seed)
	}
	a.printField("engine", spec.Engine)
	for i, w := range spec.Weights {
		name := "weights"
		if spec.Kind == dataset.KindMatch {
			name = fmt.Sprintf("player %c", 'A'+i)
		}
		a.printField(name, w)
	}
	if spec.Nodes > 0 {
		a.printField("nodes", spec.Nodes)
	}
	a.printField("start", spec.Start)
	a.printField("opening", spec.Opening)
	for _, name := range slices.Sorted(maps.Keys(spec.Settings)) {
		a.printField(name, spec.Settings[name])
	}
}

func (a *app) printTally(t dataset.Tally) {
	a.printField("games", t.Games)
	a.printField("positions", t.Positions)
	if t.Games == 0 {
		return
	}
	a.printField("results", fmt.Sprintf("Sente won %d, Gote won %d, drawn %d, unfinished %d", t.SenteWins, t.GoteWins, t.Draws, t.Unfinished))
	a.printField("terminations", listCounts("%s %d", t.Terminations))
}
