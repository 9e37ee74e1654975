package configs

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/study"
	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/tuning/loop"
)

// RunPreset is the preset that a run starts from.
const RunPreset = "quick"

const maxGenerations = 10_000

var (
	runOut         = declare("run.out", text("DIR"), unset, "the run to make, resume or extend; if not given, runs/PRESET")
	runGenerations = declare("run.generations", count(1, maxGenerations), unset,
		"rounds of self-play, fit and match; if not given, 1 on a fixed schedule, and on auto about five CPU-minutes' worth, or all that the budget allows")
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
		"train for so long, and report on what there is; 0 is no limit")
	runBalanceGames = declare("run.balance-games", count(1, 1e9), "1000", "games by the best weights, which the report is about")
	runBalanceNodes = declare("run.balance-nodes", whole[int64](0, selfplay.MaxNodes), "0",
		"nodes for each move of those games; 0 is as many as in self-play")
	runBalanceOpening = declare("run.balance-opening", choice(builtinOpening, selfplay.Theory, selfplay.Sampled), unset,
		"how those games open; if not given, from the built-in theory if it fits the rules and the start, or else from a theory that the best weights grow")
	runTheoryPositions = declare("run.theory-positions", count(1, theory.MaxPositions), plain(theory.DefaultPositions), "positions in that theory")
	runTheoryNodes     = declare("run.theory-nodes", whole[int64](1, theory.MaxNodes), unset,
		"nodes to search in each of them; if not given, 30 times a balance game's nodes a move")
	runTheoryMargin = declare("run.theory-margin", count(1, selfplay.MaxMargin), plain(theory.DefaultMargin),
		"score points that each player may give away along its lines")
	runReplicas = declare("run.replicas", count(0, study.MaxReplicas), unset,
		"independent refits of the best weights, which each grow a theory and share the balance games; if not given, 6 under other rules or starts, or else 0")
	runRefitGames = declare("run.refit-games", count(1, 1e8), plain(study.DefaultRefitGames), "training games for each replica")
)

// runKeys are the settings that a run saves.
var runKeys = []string{"rules", "weights", "params", "seed", "run.*", "selfplay.*", "tune.*", "match.*", "report.*"}

// RunOptions describes a run.
type RunOptions struct {
	// Loop is the training. Its folder, seed, rules, start position, runner and
	// callbacks serve the later stages too. Its Budget does not cover them.
	Loop loop.Options
	// BalanceGames is how many games the report is about, and BalanceNodes their limit for a move.
	BalanceGames int
	BalanceNodes int64
	// Theory, if set, has those games follow a theory. Otherwise their openings are sampled.
	Theory *RunTheory
	// Replicas, if not 0, share those games. Each refits the best weights to RefitGames of its
	// own, and grows a theory of Theory's size.
	Replicas, RefitGames int

	Analysis analysis.Options
	Report   report.Options

	// Saved returns a settings file that repeats the run, once the seed is known.
	Saved func(seed uint64) []byte
}

// RunTheory sizes a run's opening theory.
type RunTheory struct {
	// Builtin follows the built-in theory. Otherwise the best weights grow one of this size.
	Builtin   bool
	Positions int
	Nodes     int64 // for each position
	Margin    int   // what each player may give away along a line
}

// runTheoryDepth is how many times a balance game's nodes a run's theory searches, unless told.
const runTheoryDepth = 30

// Run returns the options of a run. It starts from material unless weights are given.
func (s *Settings) Run() (o RunOptions, err error) {
	out := cmp.Or(runOut.get(s), filepath.Join("runs", s.Name()))
	if err := s.recallRun(out); err != nil {
		return o, err
	}
	if !weightsKey.given(s) {
		weightsKey.settle(s, "material")
	}
	auto, err := s.isAuto()
	if err != nil {
		return o, err
	}
	play, err := s.Selfplay()
	if err != nil {
		return o, err
	}
	promotion, matchErr := s.Match()
	if promotion.A.Limits.Nodes == 0 {
		matchLimits.nodes.drop(s)
	}
	fit, fitErr := s.fitSettings(play.Weights, auto || runNetworkFrom.get(s) > 0)
	generations := 1
	switch {
	case !auto:
		tuneModel.settle(s, fit.Model)
	case runBudget.get(s) > 0:
		generations = maxGenerations
	default:
		generations = loop.AutoGenerations(play.Weights)
	}
	o = RunOptions{
		Loop: loop.Options{
			Out: out, Auto: auto, Generations: cmp.Or(runGenerations.get(s), generations), Window: runWindow.get(s), Budget: runBudget.get(s),
			NetworkFrom: runNetworkFrom.get(s), NetworkGames: runNetworkGames.get(s), NetworkWindow: runNetworkWindow.get(s),
			KeepFrom: runKeepFrom.get(s), Selfplay: play, Tune: fit, Match: promotion,
		},
		BalanceGames: runBalanceGames.get(s), BalanceNodes: cmp.Or(runBalanceNodes.get(s), play.Nodes),
		Analysis: s.Analysis(), Report: report.Options{MinGames: reportMin.get(s)},
		Saved: func(seed uint64) []byte {
			seedKey.settle(s, strconv.FormatUint(seed, 10))
			return s.YAML(runKeys...)
		},
	}
	balanceErr := s.planBalance(&o)
	return o, cmp.Or(matchErr, fitErr, balanceErr)
}

// planBalance says who plays the balance games, and how they open.
func (s *Settings) planBalance(o *RunOptions) error {
	setup := o.Loop.Selfplay.Setup
	opening := cmp.Or(runBalanceOpening.get(s), s.usualBalanceOpening(setup))
	o.Replicas, o.RefitGames = runReplicas.get(s), runRefitGames.get(s)
	switch {
	case !runReplicas.given(s) && opening == selfplay.Theory && !isUsual(setup):
		o.Replicas = study.DefaultReplicas
	case o.Replicas > 0 && opening != selfplay.Theory && runBalanceOpening.chosen(s):
		return input.Errorf("each replica grows a theory, and balance-opening is %s: give --replicas 0, or --balance-opening theory", opening)
	case o.Replicas > 0:
		opening = selfplay.Theory
	}
	runBalanceOpening.settle(s, opening)
	runReplicas.settle(s, plain(o.Replicas))
	if opening != selfplay.Sampled {
		nodes := cmp.Or(runTheoryNodes.get(s), min(runTheoryDepth*o.BalanceNodes, theory.MaxNodes))
		o.Theory = &RunTheory{opening == builtinOpening, runTheoryPositions.get(s), nodes, runTheoryMargin.get(s)}
	}
	return nil
}

// isUsual reports whether games have the standard rules and start.
func isUsual(setup selfplay.Setup) bool {
	start, err := rules.ParseGame(setup.Start, setup.Rules)
	return err == nil && setup.Rules == rules.Standard && start.String() == "startpos"
}

const (
	builtinOpening = "built-in"
	// minBuiltinPlies is the least ply limit at which a run follows the built-in theory unasked, whose lines are long.
	minBuiltinPlies = 128
)

// usualBalanceOpening prefers the built-in theory, which is far deeper than one that a run has time to grow.
func (s *Settings) usualBalanceOpening(setup selfplay.Setup) string {
	sized := s.Text(runTheoryPositions.name) != plain(theory.DefaultPositions) || runTheoryPositions.source(s) > fromFile || runTheoryNodes.given(s)
	switch {
	case isUsual(setup) && !sized && setup.MaxPlies >= minBuiltinPlies && theory.IsBuiltin(selfplay.Theory):
		return builtinOpening
	case setup.MaxPlies >= minTheoryPlies:
		return selfplay.Theory
	}
	return selfplay.Sampled
}

// recallRun takes what the user did not choose from the run in dir, if there is one.
func (s *Settings) recallRun(dir string) error {
	if found, err := s.recallSaved(dir, loop.Kind, runKeys...); !found {
		return err
	}
	pinBestToHash(s, loop.StartHash(dir))
	if !runReplicas.given(s) { // releases had none
		runReplicas.recall(s, 0)
	}
	if runSchedule.source(s) <= fromPreset && loop.BeganFixed(dir) { // the preset that it names may have changed since
		runSchedule.settle(s, fixedSchedule)
	}
	if _, err := os.Stat(filepath.Join(dir, "theory")); err == nil && !runBalanceOpening.given(s) {
		runBalanceOpening.recall(s, selfplay.Theory)
	}
	if runBalanceOpening.given(s) {
		return nil
	}
	// Releases left the opening out of the saved settings. The second kept it in plan.json,
	// and the first had only sampled ones.
	path := filepath.Join(dir, "plan.json")
	plan := struct {
		Opening string `json:"balance_opening"`
	}{selfplay.Sampled}
	text, err := input.ReadRegular(path, 1<<20)
	if errors.Is(err, fs.ErrNotExist) || err == nil && json.Unmarshal(input.Text(text), &plan) == nil {
		runBalanceOpening.recall(s, plan.Opening)
	}
	if !runBalanceOpening.given(s) {
		return input.Errorf("%s is damaged: give --balance-opening theory or sampled", path)
	}
	return nil
}
