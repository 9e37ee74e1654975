package configs

import (
	"cmp"
	"path/filepath"
	"strconv"

	"github.com/onekingshogi/oneking/analysis/pipeline"
	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/tuning/loop"
)

var (
	runOut         = declare("run.out", text("DIR"), unset, "the run to make, resume or extend; if not given, runs/PRESET")
	runGenerations = declare("run.generations", count(1, 10_000), "1", "rounds of self-play, fit and match")
	runWindow      = declare("run.window", count(1, 10_000), "3", "how many generations' games a fit learns from")
	runNetworkFrom = declare("run.network-from", count(0, 10_000), "0",
		"the first generation to train a network; with 0, --model decides")
	runNetworkGames = declare("run.network-games", count(0, 1e9), "0",
		"self-play games of a generation that trains a network; 0 is as many as the others")
	runNetworkWindow = declare("run.network-window", count(0, 10_000), "0",
		"the window of a generation that trains a network; 0 is the same as the others'")
	runKeepFrom = declare("run.keep-from", count(0, 10_000), "0",
		"the first generation whose games never leave the window; 0 is none")
	runBudget = declare("run.budget", duration(), "0",
		"stop training after so long, and report on what there is; 0 is no limit")
	runBalanceGames = declare("run.balance-games", count(1, 1e9), "1000", "games by the best weights, which the report is about")
	runBalanceNodes = declare("run.balance-nodes", whole[int64](0, selfplay.MaxNodes), "0",
		"nodes for each move of those games; 0 is as many as in self-play")
	runBalanceOpening = declare("run.balance-opening", choice(selfplay.Theory, selfplay.Sampled), unset,
		"how those games open; if not given, as the run began, or from a theory that the best weights grow")
	runTheoryPositions = declare("run.theory-positions", count(1, theory.MaxPositions), plain(theory.DefaultPositions), "positions in that theory")
	runTheoryNodes     = declare("run.theory-nodes", whole[int64](1, theory.MaxNodes), unset,
		"nodes to search in each of them; if not given, 30 times a balance game's nodes a move")
	runTheoryMargin = declare("run.theory-margin", count(1, selfplay.MaxMargin), plain(theory.DefaultMargin),
		"score points that each player may give away along its lines")
)

// Run returns the options of a run. It starts from material unless weights are given.
func (s *Settings) Run() (o pipeline.Options, err error) {
	if !weightsKey.given(s) {
		if err := s.Set(Flag{Key: weightsKey.name, Name: "run's start", Values: []string{"material"}}); err != nil {
			return o, err
		}
	}
	play, playErr := s.Selfplay()
	promotion, matchErr := s.Match()
	var grown *pipeline.Theory
	if runBalanceOpening.get(s) == selfplay.Theory || !runBalanceOpening.given(s) && play.MaxPlies >= minTheoryPlies {
		grown = &pipeline.Theory{Positions: runTheoryPositions.get(s), Nodes: runTheoryNodes.get(s), Margin: runTheoryMargin.get(s)}
	}
	return pipeline.Options{
		Loop: loop.Options{
			Out:         cmp.Or(runOut.get(s), filepath.Join("runs", s.Name())),
			Generations: runGenerations.get(s), Window: runWindow.get(s), Budget: runBudget.get(s),
			NetworkFrom: runNetworkFrom.get(s), NetworkGames: runNetworkGames.get(s), NetworkWindow: runNetworkWindow.get(s),
			KeepFrom: runKeepFrom.get(s), Selfplay: play, Tune: s.TuneSettings(), Match: promotion,
		},
		BalanceGames: runBalanceGames.get(s), BalanceNodes: runBalanceNodes.get(s), Theory: grown, KeepOpening: !runBalanceOpening.given(s),
		Analysis: s.Analysis(), Report: report.Options{MinGames: reportMin.get(s)},
		Config: s.runConfig,
	}, cmp.Or(playErr, matchErr)
}

// runConfig returns a settings file that repeats the run.
func (s *Settings) runConfig(seed uint64) ([]byte, error) {
	if !seedKey.given(s) {
		if err := s.Set(Flag{Key: seedKey.name, Name: "the run's record", Values: []string{strconv.FormatUint(seed, 10)}}); err != nil {
			return nil, err
		}
	}
	return s.YAML("rules", "weights", "params", "seed", "run.*", "selfplay.*", "tune.*", "match.*", "report.*"), nil
}
