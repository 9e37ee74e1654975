package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/configs"
	"github.com/onekingshogi/oneking/internal/stats"
)

func init() { register(eloCommand) }

func eloCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "elo N0 N1 N2 N3 N4",
		Short: "Compute a match's statistics from its counts of pairs",
		Long: `Compute a match's statistics from its counts of pairs.

N0 to N4 count the pairs of games in which A scored 0, 0.5, 1, 1.5 and 2 points.`,
		Example: "  oneking elo 40 3 101 2 74\n  oneking elo 40 3 101 2 74 --sprt 0,10",
		Args:    cobra.ExactArgs(len(stats.Counts{})),
		RunE: func(_ *cobra.Command, args []string) error {
			pairs, err := configs.ParsePairs([5]string(args))
			if err != nil {
				return err
			}
			s, err := stats.Summarize(pairs, a.settings.SPRT(), 1)
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(s)
			}
			a.printMatchStats(s)
			return nil
		},
	}
	a.bind(cmd, "match.sprt")
	return cmd
}

func (a *app) printRow(label, format string, args ...any) {
	a.printf("%-9s %s\n", label, fmt.Sprintf(format, args...))
}

func (a *app) printMatchStats(s stats.Match) {
	a.printRow("pairs", "%d: %v scoring 0 to 2 points for A", s.Pairs.Total(), s.Pairs)
	a.printRow("score", "%.1f%%", 100*s.Score)
	a.printRow("Elo", "%v", s.Elo)
	if s.NElo != nil && s.LOS != nil {
		a.printRow("nElo", "%+.1f", *s.NElo)
		a.printRow("LOS", "%.1f%%", 100**s.LOS)
	}
	if s.SPRT != nil {
		meaning := map[stats.Verdict]string{
			stats.Accepted:     fmt.Sprintf("the games favour %v nElo over %v", s.SPRT.NElo1, s.SPRT.NElo0),
			stats.Rejected:     fmt.Sprintf("the games favour %v nElo over %v", s.SPRT.NElo0, s.SPRT.NElo1),
			stats.Inconclusive: fmt.Sprintf("too few games to tell %v nElo from %v", s.SPRT.NElo1, s.SPRT.NElo0),
		}
		a.printRow("SPRT", "%s, LLR %+.2f of ±%.2f: %s", s.Verdict, *s.LLR, stats.StopLLR, meaning[s.Verdict])
	}
	for _, note := range s.Notes {
		a.printf("%s\n", note)
	}
}
