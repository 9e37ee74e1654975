package study

import (
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/tuning"
)

// Options describes a study. Out, Rules, Nodes, and Games or Precision must be set.
type Options struct {
	Out string
	// Rules, Starts and Nodes span the grid. Each cell is compared with three baselines:
	// the first rules, the fewest nodes and the first start. No Starts means "startpos".
	Rules  []rules.Rules
	Starts []string
	Nodes  []int64

	// Games is the size of each cell, unless Precision is set.
	Games int
	// Precision, a fraction, has each cell play until the intervals of Sente's
	// score and of the draw rate reach no further than that from their values.
	Precision float64
	// FocusPrecision, if set, replaces Precision for one cell: the one with the first
	// rules, the first start and FocusNodes. A FocusNodes of 0 means the fewest of Nodes.
	FocusPrecision float64
	FocusNodes     int64

	// Weights play every cell, unless a refit beats them. Nil means "best".
	Weights *eval.Weights
	Params  engine.Params
	Refit   *Refit
	// Seed, if nil, is that of the study in Out, or else is drawn.
	Seed *uint64
	// Opening and MaxPlies are as in selfplay.Setup.
	Opening  selfplay.Opening
	MaxPlies int

	// Runner plays the games. Nil means this machine's Workers.
	Runner  selfplay.Runner
	Workers int
	// Progress, if set, is called with the progress of the current stage.
	Progress func(Progress)
	// Note, if set, gets warnings as they arise, each once.
	Note func(string)
}

// Refit says how to fit the weights again for each set of rules. The fitted
// weights play that set's cells only if they win a match against the given ones.
type Refit struct {
	Games int   // of training, with random openings
	Nodes int64 // for each move of the training games and the match
	Pairs int   // of the match
	// Fit's Model is ignored: the weights keep theirs.
	Fit tuning.Settings
}

// Progress is the state of one stage: a cell, or a step of a refit.
type Progress struct {
	Stage       string
	Unit        string
	Done, Total int
}
