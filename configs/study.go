package configs

import (
	"github.com/onekingshogi/oneking/analysis/study"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/match"
)

var (
	studyOut   = declare("study.out", text("DIR"), unset, "the study to make, resume or extend")
	studyRules = declare("study.rules", listOf(ruleSet()), "standard;mutual-draw;ko;king-only;no-hand",
		"one set of rules to compare with the first; repeat it for each")
	studyNodes = declare("study.nodes", listOf(nodeLimit()), "500;2000", "one strength, in nodes a move; repeat it for each")
	studyStart = declare("study.start", listOf(text("POSITION")), "startpos", "one start position; repeat it for each")

	studyGames     = declare("study.games", count(1, 1e8), "1200", "games in each cell")
	studyPrecision = declare("study.precision", points(), unset,
		"in place of games: play until Sente's score and the draw rate are known to so many percentage points either way")
	studyFocus      = declare("study.focus-precision", points(), unset, "a precision for one cell alone: the first rules and start, at focus-nodes")
	studyFocusNodes = declare("study.focus-nodes", nodeLimit(), unset, "the strength of that cell; the lowest if not given")

	studyPlies    = declare("study.opening-plies", count(1, rules.MaxGamePlies), unset, "moves sampled among the near-best; as in selfplay if not given")
	studyMargin   = declare("study.margin", count(1, 10_000), unset, "how far below the best a sampled move may score; as in selfplay if not given")
	studyChoices  = declare("study.choices", count(1, engine.MaxLines), unset, "how many of the best moves a sampled one is picked from at most; as in selfplay if not given")
	studyMaxPlies = declare("study.max-plies", count(1, rules.MaxGamePlies), plain(selfplay.DefaultMaxPlies), "where an unfinished game is stopped")

	studyRefit      = declare("study.refit", toggle(), "false", "fit the weights again for each set of rules, and play with them if they win a match")
	studyRefitGames = declare("study.refit-games", count(1, 1e8), "4000", "training games for each refit")
	studyRefitNodes = declare("study.refit-nodes", nodeLimit(), "1000", "nodes a move in a refit's games and match")
	studyRefitPairs = declare("study.refit-pairs", count(1, match.MaxPairs), "300", "pairs in a refit's match")
)

func points() kind[float64] { return number(0.1, 50).named("POINTS") }

// Study returns the options of a study, with its weights loaded.
func (s *Settings) Study() (o study.Options, err error) {
	if !studyOut.given(s) {
		return o, studyOut.missing()
	}
	o = study.Options{
		Out: studyOut.get(s), Rules: studyRules.get(s), Nodes: studyNodes.get(s), Starts: studyStart.get(s),
		Games: studyGames.get(s), FocusNodes: studyFocusNodes.get(s), Seed: s.givenSeed(), Workers: s.Workers(),
		Opening:  selfplay.Opening{Plies: studyPlies.get(s), Margin: studyMargin.get(s), Choices: studyChoices.get(s)},
		MaxPlies: studyMaxPlies.get(s),
	}
	// A number of games overrides a precision from a source of lower precedence, such as a preset.
	games := studyGames.source(s)
	if studyPrecision.given(s) && studyPrecision.source(s) == games && games == fromFlag {
		return o, input.Errorf("--games and --precision exclude each other: give one")
	}
	if studyPrecision.source(s) >= games {
		o.Precision = studyPrecision.get(s) / 100
	}
	if studyFocus.source(s) >= games {
		o.FocusPrecision = studyFocus.get(s) / 100
	}
	if studyRefit.get(s) {
		o.Refit = &study.Refit{Games: studyRefitGames.get(s), Nodes: studyRefitNodes.get(s), Pairs: studyRefitPairs.get(s), Fit: s.TuneSettings()}
	}
	if o.Params, err = s.Params(); err != nil {
		return o, err
	}
	o.Weights, err = eval.Load(s.Weights())
	return o, err
}
