package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/study"
	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/configs"
)

func init() { register(studyCommand) }

func studyCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "study --out DIR",
		Short: "Compare the balance under several rules, strengths and starts",
		Long: `Play a grid of rules, strengths and start positions, and write one page that sets
them side by side (index.html) with its numbers (study.json).

Each cell is played by several replicas. Each of those refits the weights under the
cell's rules, grows an opening theory and plays its lines, and the intervals cover their
spread. The preset changes tries changes to the rules, and setups looks for a fairer start.

The same command again resumes. More games or replicas, a finer precision or further
cells extend the study. A setting that you leave out is taken from its folder.`,
		Example: `  oneking study --out study
  oneking study --out ko --rules standard --rules ko --nodes 250 --nodes 4000 --precision 4
  oneking study --out pie --rules standard --start startpos --start 'edge pawn=startpos moves 1g1f'
  oneking study --config changes --out changes
  oneking study --config strength --out strength
  oneking study --config setups --out setups`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := a.settings.Study()
			if err != nil {
				return err
			}
			return runOnHost(a, cmd, options, study.Run, a.printStudy, nil)
		},
	}
	a.bind(cmd, "study.*", "weights", "params", "workers", "seed")
	a.usePreset(cmd, configs.StudyPreset)
	resumable(cmd)
	a.distributable(cmd)
	return cmd
}

func (a *app) printStudy(o study.Options, s *analysis.Study) {
	a.printf("%sStudy: %s\n", report.StudyText(s), filepath.Join(o.Out, report.PageName))
}
