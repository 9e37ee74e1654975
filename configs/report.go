package configs

import (
	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/report"
	"github.com/onekingshogi/oneking/rules"
)

var (
	reportOut   = declare("report.out", text("DIR"), unset, "folder for the page, report.json and the opening tables")
	reportPlies = declare("report.plies", count(1, rules.MaxGamePlies), "40", "how far into each game the opening tree reaches")
	reportMin   = declare("report.min-games", count(1, 1e9), "3", "games that must reach a position for the opening tables to list it")
)

// Analysis returns how to read and measure games, for a report or a board.
func (s *Settings) Analysis() analysis.Options {
	return analysis.Options{Plies: reportPlies.get(s), Workers: s.Workers()}
}

// Report returns the report's folder and options.
func (s *Settings) Report() (dir string, o report.Options, err error) {
	if !reportOut.given(s) {
		return "", o, reportOut.missing()
	}
	return reportOut.get(s), report.Options{MinGames: reportMin.get(s)}, nil
}
