package study

import (
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
	"github.com/onekingshogi/oneking/tuning"
)

// Options describes a study. Out, Rules, Nodes, Weights, and Games or Precision must be set.
// Package configs checks the range of each number.
type Options struct {
	Out string
	// Rules, Starts and Nodes span the grid. Each cell is compared with three baselines:
	// the first rules, the fewest nodes and the first start. No Starts means "startpos".
	// A start is a POSITION, or NAME=POSITION.
	Rules  []rules.Rules
	Starts []string
	Nodes  []int64

	// Replicas is how many independent repeats share each cell's games. Each refits Weights
	// under the cell's rules, and grows its own theories. With 0, Weights play as they are.
	Replicas int
	// DepthPairs, if set, has each cell's replicas share a match of twice its nodes against its own.
	DepthPairs int

	// Games is the size of each cell, unless Precision is set.
	Games int
	// GamesAt gives the cells of some strengths a size of their own.
	GamesAt map[int64]int
	// Precision, a fraction, has each cell play until the intervals of Sente's
	// score and of the draw rate reach no further than that from their values.
	// It adds replicas where they, and not games, are the limit.
	Precision float64
	// FocusPrecision, if set, replaces Precision for one cell: the one with the first
	// rules, the first start and FocusNodes. A FocusNodes of 0 means the fewest of Nodes.
	FocusPrecision float64
	FocusNodes     int64

	// Weights are where each replica's refit begins. Without replicas they play every
	// cell, unless a refit beats them.
	Weights *eval.Weights
	Params  engine.Params
	// Refit, if nil, is none without replicas, and [ReplicaRefit] with them.
	Refit *Refit
	// Seed, if nil, is that of the study in Out, or else is drawn.
	Seed *uint64
	// Opening and MaxPlies are as in selfplay.Setup, except that the policy selfplay.Theory
	// grows a theory for each set of rules and each start. With the policy "built-in",
	// every cell follows the built-in theory.
	Opening  selfplay.Opening
	MaxPlies int
	// TheoryPositions and TheoryNodes size the theories that are grown. Left out, they are those
	// of the study in Out, or else 600 and 25 times the most Nodes.
	TheoryPositions int
	TheoryNodes     int64

	// Sensitivity is ignored unless the games follow a theory.
	Sensitivity *Sensitivity
	Setups      *Setups

	// SaveSettings, if set, is called once the folder has accepted the options.
	SaveSettings func(*store.Folder) error

	work.Host
}

// Sensitivity plays the cell of the first rules, the first start and FocusNodes again:
// with half and twice the margin, and on the same lines with other Weights, if any.
type Sensitivity struct{ Weights *eval.Weights }

// Setups looks for fairer starts, under one set of rules. Each gets a small theory, and
// those whose values are nearest to even join the grid.
type Setups struct {
	// Families holds any of "king" (the King on another square), "pie" (each first
	// move, as an offer under a pie rule) and "handicap" (Sente without one piece).
	Families []string
	// Played is how many of each family are played.
	Played int
	// Positions and Nodes size each small theory.
	Positions int
	Nodes     int64
}

// Refit says how to fit the weights again for each set of rules. A replica always plays with
// its own. Without replicas, they play only if they win a match against the given ones.
type Refit struct {
	Games int   // of training, with random openings
	Nodes int64 // for each move of the training games and the match
	Pairs int   // of the match, and of a second one that measures weights that are kept
	Fit   tuning.Settings
	// Generations, if set, trains a replica for so many of package loop's automatic
	// schedule, in place of one fit to Games.
	Generations int
	// Start is the POSITION at which the training games begin, if it is not the usual one.
	Start string
}

// DefaultReplicas is enough for an interval that is a third wider than if their spread were known.
const DefaultReplicas = 6

// MaxReplicas is the most that a cell may have.
const MaxReplicas = 200

// DefaultRefitGames is how many training games a replica plays, unless told.
const DefaultRefitGames = 4000

// ReplicaRefit returns the usual refit of a replica: cheap games, and a fit that is gentle
// enough for a network to keep what it has learnt from far more.
func ReplicaRefit(start *eval.Weights, games int) *Refit {
	fit := tuning.DefaultSettings()
	if start.Model() == tuning.Network {
		fit.Model, fit.Lookahead, fit.Epochs, fit.LearningRate, fit.WeightDecay = tuning.Network, new(0.8), 2, 0.0007, 0.03
		// Fewer games get smaller batches, since rounding to integers would undo a fit of few steps.
		fit.BatchSize = max(16, min(games/4, 1024))
	}
	return &Refit{Games: games, Nodes: 60, Pairs: min(50, games), Fit: fit}
}
