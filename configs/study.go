package configs

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis/study"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/tuning"
	"github.com/onekingshogi/oneking/tuning/loop"
)

// StudyPreset is the preset that a study starts from.
const StudyPreset = "survey"

var (
	studyOut   = declare("study.out", text("DIR"), unset, "the study to make, resume or extend")
	studyRules = declare("study.rules", listOf(ruleSet()), "standard;mutual-draw;ko;king-only;no-hand",
		"one set of rules to compare with the first; repeat it for each")
	studyNodes = declare("study.nodes", listOf(nodeLimit()), "500;2000", "one strength, in nodes a move; repeat it for each")
	studyStart = declare("study.start", listOf(text("[NAME=]POSITION")), "startpos", "one start position, with any name; repeat it for each")

	studyReplicas = declare("study.replicas", count(0, study.MaxReplicas), plain(study.DefaultReplicas),
		"independent repeats of each cell, each with refitted weights and a theory of its own; with 0, the given weights play alone")
	studyDepthPairs = declare("study.depth-pairs", count(0, match.MaxPairs), "0", "pairs of games in each cell between twice its nodes and its own, which measure depth")

	studyGames     = declare("study.games", count(1, 1e8), "1200", "games in each cell, which its replicas share")
	studyGamesAt   = declare("study.games-at", listOf(parsed("NODES=GAMES", parseCellSize)), unset, "another number of games for the cells of one strength; repeat it for each")
	studyPrecision = declare("study.precision", points(), unset,
		"in place of games: add games and replicas until Sente's score and the draw rate are known to so many percentage points either way")
	studyFocus      = declare("study.focus-precision", points(), unset, "a precision for one cell alone: the first rules and start, at focus-nodes")
	studyFocusNodes = declare("study.focus-nodes", nodeLimit(), unset, "the strength of that cell, which --sensitivity also varies; the lowest if not given")

	studyOpening = declare("study.opening", text("theory|built-in|sampled|PATH"), selfplay.Theory,
		"grow a theory for each rules and start; follow the built-in theory or another; or sample near-best moves")
	studyTheoryPositions = declare("study.theory-positions", count(1, theory.MaxPositions), unset, "positions in each theory that is grown; if not given, 600")
	studyTheoryNodes     = declare("study.theory-nodes", whole[int64](1, theory.MaxNodes), unset, "nodes to search in each of them; if not given, 25 times the most nodes a move")

	studyPlies    = declare("study.opening-plies", count(1, rules.MaxGamePlies), unset, "moves sampled among the near-best, which implies --opening sampled; as in selfplay if not given")
	studyMargin   = declare("study.margin", count(1, 10_000), unset, "what each player may give away along a theory's line, or a sampled move; as in selfplay if not given")
	studyChoices  = declare("study.choices", count(1, engine.MaxLines), unset, "how many of the best moves a sampled one is picked from at most; as in selfplay if not given")
	studyMaxPlies = declare("study.max-plies", count(1, rules.MaxGamePlies), plain(selfplay.DefaultMaxPlies), "where an unfinished game is stopped")

	studySensitivity  = declare("study.sensitivity", toggle(), "false", "play one cell of a theory again with half and twice the margin, and with other weights")
	studyOtherWeights = declare("study.other-weights", text("WEIGHTS"), "linear", "those other weights")

	studySetups          = declare("study.setups", listOf(choice("king", "pie", "handicap")), unset, "one family of set-ups to screen for fairness; repeat it for each")
	studySetupsPlayed    = declare("study.setups-played", count(0, 100), "2", "how many of each family are played: those whose value is nearest to even")
	studyScreenPositions = declare("study.screen-positions", count(1, theory.MaxPositions), unset, "positions in a theory that screens a set-up; if not given, 30, or 100 without replicas")
	studyScreenNodes     = declare("study.screen-nodes", whole[int64](1, theory.MaxNodes), "30k", "nodes to search in each of them")

	studyRefit      = declare("study.refit", toggle(), "false", "without replicas, which always do it: fit the weights again for each set of rules, and play with them if they win a match")
	studyRefitGames = declare("study.refit-games", count(1, 1e8), plain(study.DefaultRefitGames), "training games for each refit")
	studyRefitNodes = declare("study.refit-nodes", nodeLimit(), unset, "nodes a move in a refit's games and match; if not given, 60, or 1000 without replicas")
	studyRefitPairs = declare("study.refit-pairs", count(1, match.MaxPairs), unset, "pairs in a refit's match; if not given, 50, or 300 without replicas")

	studyRefitGenerations = declare("study.refit-generations", count(0, maxGenerations), unset,
		"train each replica for so many generations of run's automatic schedule, in place of one fit; if not given, 0, or a default run's from material")
)

func points() kind[float64] { return number(0.1, 50).named("POINTS") }

// cellSize is a number of games for the cells of one strength.
type cellSize struct {
	nodes int64
	games int
}

func parseCellSize(text string) (cellSize, error) {
	nodesText, gamesText, found := strings.Cut(text, "=")
	if !found {
		return cellSize{}, fmt.Errorf("%s is not NODES=GAMES: write it like 64k=200", input.Quote(text))
	}
	nodes, nodesErr := nodeLimit().parse(strings.TrimSpace(nodesText))
	games, gamesErr := count(1, 1e8).parse(strings.TrimSpace(gamesText))
	return cellSize{nodes, games}, cmp.Or(nodesErr, gamesErr)
}

// Study returns the options of a study, with its weights loaded.
func (s *Settings) Study() (o study.Options, err error) {
	if !studyOut.given(s) {
		return o, studyOut.missing()
	}
	if err := s.recallStudy(studyOut.get(s)); err != nil {
		return o, err
	}
	o = study.Options{
		Out: studyOut.get(s), Rules: studyRules.get(s), Nodes: studyNodes.get(s), Starts: studyStart.get(s),
		Replicas: studyReplicas.get(s), DepthPairs: studyDepthPairs.get(s),
		Games: studyGames.get(s), FocusNodes: studyFocusNodes.get(s), Seed: s.givenSeed(),
		Opening: s.studyOpening(), MaxPlies: studyMaxPlies.get(s),
		TheoryPositions: studyTheoryPositions.get(s), TheoryNodes: studyTheoryNodes.get(s),
	}
	if err := s.sizeStudy(&o); err != nil {
		return o, err
	}
	if o.Weights, o.Params, err = s.engine(); err != nil {
		return o, err
	}
	if o.Refit, err = s.studyRefit(o.Weights); err != nil {
		return o, err
	}
	if studySetups.given(s) {
		if !studyScreenPositions.given(s) && o.Replicas > 0 {
			studyScreenPositions.settle(s, "30")
		}
		o.Setups = &study.Setups{
			Families: studySetups.get(s), Played: studySetupsPlayed.get(s), Positions: cmp.Or(studyScreenPositions.get(s), 100), Nodes: studyScreenNodes.get(s),
		}
	}
	if studySensitivity.get(s) {
		o.Sensitivity = &study.Sensitivity{}
		if o.Sensitivity.Weights, err = eval.Load(studyOtherWeights.get(s)); err != nil {
			return o, fmt.Errorf("other-weights: %w", err)
		}
	}
	o.SaveSettings = func(folder *store.Folder) error { return folder.WriteFile(SavedName, s.YAML("study.*")) }
	return o, nil
}

// studyRefit returns how a study fits its weights again, or nil if it does not.
func (s *Settings) studyRefit(start *eval.Weights) (refit *study.Refit, err error) {
	switch {
	case studyReplicas.get(s) > 0 && !studyRefit.get(s) && studyRefit.source(s) == fromFlag && studyRefit.chosen(s):
		return nil, input.Errorf("--refit=false leaves replicas nothing to differ in: give --replicas 0 with it, or leave it out")
	case studyReplicas.get(s) > 0:
		refit = study.ReplicaRefit(start, studyRefitGames.get(s))
		if !studyRefitGenerations.given(s) && !studyRefitGames.given(s) && start.Name() == "material" {
			studyRefitGenerations.settle(s, plain(loop.AutoGenerations(start)))
		}
		studyRefitGenerations.settle(s, plain(studyRefitGenerations.get(s)))
		s.defaultFit(refit.Fit)
	case studyRefit.get(s) || studyRefitGenerations.get(s) > 0:
		refit = &study.Refit{Nodes: 1000, Pairs: 300}
	default:
		return nil, nil
	}
	refit.Games, refit.Generations = studyRefitGames.get(s), studyRefitGenerations.get(s)
	refit.Nodes, refit.Pairs = cmp.Or(studyRefitNodes.get(s), refit.Nodes), cmp.Or(studyRefitPairs.get(s), refit.Pairs)
	refit.Fit, err = s.fitSettings(start, refit.Generations > 0)
	return refit, err
}

// defaultFit gives the keys of a network's fit other defaults. Those of a folder stay.
func (s *Settings) defaultFit(fit tuning.Settings) {
	for name, text := range fit.Named() {
		if k := (setting[string]{name}); fit.Model == tuning.Network && name != tuneModel.name && !k.given(s) {
			k.recall(s, text)
		}
	}
}

// recallStudy takes what the user did not choose from the study in dir, if there is one:
// what its cells share from its plan, and its grid from its saved settings.
func (s *Settings) recallStudy(dir string) error {
	if _, err := s.recallSaved(dir, study.Kind, "study.*"); err != nil {
		return err
	}
	shared, found, err := study.Recorded(dir)
	if !found {
		return err
	}
	for _, w := range shared.Weights {
		recallWeights(s, weightsKey, w)
	}
	s.recallParams(shared.Settings["params"])
	for _, k := range Keys("tune.*") {
		setting[string]{k.Name}.recall(s, shared.Settings[k.Name])
	}
	var games, pairs, nodes int
	if _, err := fmt.Sscanf(shared.Settings["refit"], study.RefitFormat, &games, &pairs, &nodes); err == nil {
		studyRefit.recall(s, true)
		studyRefitGames.overrulePreset(s, games)
		studyRefitPairs.overrulePreset(s, pairs)
		studyRefitNodes.overrulePreset(s, nodes)
		studyRefitGenerations.recall(s, shared.Settings[study.GenerationsSetting])
	}
	if study.HasReplicas(shared) {
		return nil
	}
	studyReplicas.overrulePreset(s, 0)
	if _, err := os.Stat(filepath.Join(dir, SavedName)); err != nil {
		s.recallReleasedStudy(shared)
	}
	return nil
}

// overrulePreset is recall for a key whose value in the presets has changed since a release.
func (k setting[T]) overrulePreset(s *Settings, stored any) {
	if k.source(s) <= fromPreset {
		k.setFromFolder(s, fmt.Sprint(stored))
	}
}

// recallReleasedStudy takes from a study's plan what a release did not save in its settings.
func (s *Settings) recallReleasedStudy(shared dataset.Spec) {
	studyTheoryPositions.overrulePreset(s, shared.Settings["theory-positions"])
	studyTheoryNodes.overrulePreset(s, shared.Settings["theory-nodes"])
	for name, text := range map[string]string{studyGames.name: "1200", studySensitivity.name: "true"} { // the releases' usual preset
		if v := s.value(name); v.source == fromPreset && (v.implied || s.Name() == StudyPreset) {
			setting[string]{name}.setFromFolder(s, text)
		}
	}
	studyMaxPlies.recall(s, shared.Settings["max-plies"])
	studyMargin.recall(s, shared.Settings["margin"])
	if shared.Opening == selfplay.Sampled || shared.Opening == selfplay.Random {
		studyOpening.recall(s, shared.Opening)
		studyPlies.recall(s, shared.Settings["opening-plies"])
		studyChoices.recall(s, shared.Settings["choices"])
	}
}

// minTheoryPlies is the least ply limit at which a run or a study follows a theory unasked.
// A lower one may not reach the end of a line.
const minTheoryPlies = 32

// studyOpening returns the cells' opening. If the user gave no policy, opening-plies, choices
// or a short ply limit each select sampled openings.
func (s *Settings) studyOpening() selfplay.Opening {
	o := selfplay.Opening{Policy: studyOpening.get(s), Plies: studyPlies.get(s), Margin: studyMargin.get(s), Choices: studyChoices.get(s)}
	if max(studyPlies.source(s), studyChoices.source(s)) > studyOpening.source(s) ||
		!studyOpening.given(s) && !studySetups.given(s) && studyMaxPlies.get(s) < minTheoryPlies {
		o.Policy = selfplay.Sampled
	}
	if o.Policy == selfplay.Theory && !studyPlies.chosen(s) && !studyChoices.chosen(s) {
		o.Plies, o.Choices = 0, 0 // those of a folder, which is then refused for its opening
	}
	studyOpening.settle(s, o.Policy)
	return o
}

// sizeStudy sets what decides the cells' sizes besides their number of games.
func (s *Settings) sizeStudy(o *study.Options) error {
	// A number of games overrides a precision from a source of lower precedence, such as a preset.
	games := studyGames.source(s)
	if studyPrecision.given(s) && studyPrecision.source(s) == games && games == fromFlag {
		return input.Errorf("--games and --precision exclude each other: give one")
	}
	if studyGamesAt.source(s) < max(games, studyPrecision.source(s)) {
		studyGamesAt.drop(s)
	}
	for _, k := range []setting[float64]{studyPrecision, studyFocus} {
		if k.source(s) < games {
			k.drop(s)
		}
	}
	o.Precision, o.FocusPrecision = studyPrecision.get(s)/100, studyFocus.get(s)/100
	o.GamesAt = map[int64]int{}
	for _, size := range studyGamesAt.get(s) {
		if !slices.Contains(o.Nodes, size.nodes) && studyGamesAt.source(s) >= studyNodes.source(s) {
			return input.Errorf("games-at names %d nodes, which is not among the nodes %v: give one of them", size.nodes, o.Nodes)
		}
		o.GamesAt[size.nodes] = size.games
	}
	return nil
}
