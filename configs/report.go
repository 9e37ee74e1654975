package configs

import (
	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

var (
	reportOut    = declare("report.out", text("DIR"), unset, "folder for the page, report.json and the opening tables")
	reportPlies  = declare("report.plies", count(1, rules.MaxGamePlies), "40", "how far into each game the opening tree reaches")
	reportTheory = declare("report.theory", text("DIR"), unset, "the theory that the games follow, for its values and traps; the built-in one need not be given")
	reportMin    = declare("report.min-games", count(1, 1e9), "3", "games that must reach a position for the opening tables to list it")
)

// Analysis returns how to read and measure games, for a report or a board.
func (s *Settings) Analysis() analysis.Options {
	return analysis.Options{Plies: reportPlies.get(s), Workers: s.Workers()}
}

// ReportTheory opens the theory that a report was given. It is nil if there is none.
func (s *Settings) ReportTheory() (*theory.Theory, error) {
	if !reportTheory.given(s) {
		return nil, nil
	}
	return theory.Load(reportTheory.get(s))
}

// Report returns the report's folder and options.
func (s *Settings) Report() (dir string, o report.Options, err error) {
	return reportOut.get(s), report.Options{MinGames: reportMin.get(s)}, reportOut.required(s)
}
