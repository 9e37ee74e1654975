package configs

import (
	"slices"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

var (
	theoryOut     = declare("theory.out", text("DIR"), unset, "the theory to make, resume or extend")
	theoryStart   = declare("theory.start", text("POSITION"), unset, "where a new theory starts; if not given, startpos")
	theoryLine    = declare("theory.line", text("POSITION"), unset, "add this line, and search only below it")
	theoryAgainst = declare("theory.against", whole[int64](1, theory.MaxNodes), unset,
		"prepare for an opponent who searches about this many nodes a move: search only where games against it lead")
	theoryNodes = declare("theory.nodes", whole[int64](1, theory.MaxNodes), unset,
		"nodes to search in each position; if not given, the theory's own, or 200k for a new one")
	theoryPositions = declare("theory.positions", count(1, theory.MaxPositions), unset,
		"positions that the theory should hold; with no budget either, 1000, or 1000 more for a line or an opponent")
	theoryBudget = declare("theory.budget", duration(), unset, "the most time to spend, such as 10m")
	theoryDir    = declare("theory.dir", text("DIR"), unset, "the theory to read; if not given, the built-in one")
	theoryExport = declare("theory.export", text("FILE"), unset, "the file to write: .db, .csv, .arrow or .txt")
	theoryMargin = declare("theory.margin", count(1, selfplay.MaxMargin), plain(theory.DefaultMargin),
		"score points that a repertoire's good moves may give away: each reply with a side, and else each player along a line")
	theorySide = declare("theory.side", choice(rules.Sente.String(), rules.Gote.String()), unset,
		"the player whose repertoire to export, or whose traps to list; if not given, both")
	theoryExportStart = declare("theory.export-start", text("POSITION"), unset, "where the repertoire starts; if not given, where the theory does")
	theoryTraps       = declare("theory.traps", count(1, 1000), "10", "the most traps to list for each player")
)

// Theory returns the options for growing a theory, with its weights loaded.
func (s *Settings) Theory() (theory.Options, error) {
	if !theoryOut.given(s) {
		return theory.Options{}, theoryOut.missing()
	}
	spec, found, err := theory.RecordedSpec(theoryOut.get(s))
	if err != nil {
		return theory.Options{}, err
	}
	if found { // Grow itself recalls the start and the nodes
		rulesKey.recall(s, spec.Rules)
		recallWeights(s, weightsKey, dataset.Weights{Name: spec.Weights, Hash: spec.WeightsHash})
		s.recallParams(spec.Params)
	}
	// These make one request together, so a command that gives any of them takes none from the last.
	goals := []string{theoryPositions.name, theoryLine.name, theoryAgainst.name}
	if slices.ContainsFunc(goals, s.Given) || theoryBudget.given(s) {
		s.trackGoals(theoryOut.get(s), goals...)
	} else if err := s.recallGoals(theoryOut.get(s), goals...); err != nil {
		return theory.Options{}, err
	}
	weights, params, err := s.engine()
	return theory.Options{
		Out: theoryOut.get(s), Rules: s.Rules(), Weights: weights, Params: params, Start: theoryStart.get(s), Line: theoryLine.get(s),
		Nodes: theoryNodes.get(s), Positions: theoryPositions.get(s), Budget: theoryBudget.get(s),
		Against: theoryAgainst.get(s),
	}, err
}

// openTheory opens the theory to read, which is the built-in one unless another was given.
func (s *Settings) openTheory() (*theory.Theory, error) { return theory.Load(theoryDir.get(s)) }

// OpenSoundTheory is OpenTheory by theory.LoadSound.
func (s *Settings) OpenSoundTheory() (t *theory.Theory, warning string, err error) {
	return theory.LoadSound(theoryDir.get(s))
}

// TheoryExport returns the file to which a theory is exported, and a repertoire's start, which may be empty, and margin.
func (s *Settings) TheoryExport() (file, start string, margin int, err error) {
	if !theoryExport.given(s) {
		err = input.Errorf("--out FILE is needed (or the setting theory.export): a .db, .csv, .arrow or .txt file to write")
	}
	return theoryExport.get(s), theoryExportStart.get(s), theoryMargin.get(s), err
}

// TheorySide returns the player of a repertoire or of traps, or nil for both.
func (s *Settings) TheorySide() *rules.Color {
	for side := range rules.Color(2) {
		if theorySide.get(s) == side.String() {
			return &side
		}
	}
	return nil
}

// TheoryTraps returns how many traps to list for a player, and the options of the shallow searches.
// Those are the theory's own, unless others are given or its weights are gone.
func (s *Settings) TheoryTraps(spec theory.Spec) (n int, shallow engine.Options, err error) {
	weightsKey.recall(s, findWeights(dataset.Weights{Name: spec.Weights, Hash: spec.WeightsHash}))
	s.recallParams(spec.Params)
	shallow.Weights, shallow.Params, err = s.engine()
	return theoryTraps.get(s), shallow, err
}
