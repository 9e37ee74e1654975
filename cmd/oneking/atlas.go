package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/analysis/atlas"
	"github.com/onekingshogi/oneking/analysis/web/report"
)

func init() { register(atlasCommand) }

func atlasCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "atlas --out DIR",
		Short: "Play every opening of a theory, and write an atlas of them",
		Long: `Play good games from every first move of a theory, and from the main replies and
branches of the playable ones. It writes a page that works offline (index.html), on
which you can also walk the theory and see its traps, and atlas.json and openings.csv.

The same command again resumes, and more --games extend it.`,
		Example: `  oneking atlas --out atlas
  oneking atlas --out ko-atlas --theory ko-theory --games 300 --nodes 2000`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := a.settings.Atlas()
			if err != nil {
				return err
			}
			options.Publish = report.PublishAtlas
			return runOnHost(a, cmd, options, atlas.Run, a.printAtlas, nil)
		},
	}
	a.bind(cmd, "atlas.*", "weights", "params", "workers", "seed")
	resumable(cmd)
	a.distributable(cmd)
	return cmd
}

func (a *app) printAtlas(o atlas.Options, result *atlas.Atlas) {
	a.printf("%sAtlas: %s\n", report.AtlasText(result), filepath.Join(o.Out, report.PageName))
}
