package loop

import (
	"cmp"
	"math"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning"
)

// A step is what one generation does.
type step struct {
	games  int
	nodes  int64
	window int // how many generations' games the fit learns from, its own included
	tune   tuning.Settings
	pairs  int // of its match
}

func (o *Options) step(n int) step {
	if o.Auto {
		return o.autoStep(n)
	}
	s := step{o.Selfplay.Games, o.Selfplay.Nodes, o.Window, o.Tune, o.Match.Pairs}
	if o.NetworkFrom > 0 && n >= o.NetworkFrom || o.Selfplay.Weights.Model() == tuning.Network {
		s.tune.Model, s.games, s.window = tuning.Network, cmp.Or(o.NetworkGames, s.games), cmp.Or(o.NetworkWindow, s.window)
	}
	if o.KeepFrom > 0 {
		s.window = max(s.window, n-o.KeepFrom+1)
	}
	s.window = min(s.window, n)
	return s
}

// The automatic schedule is one endless series of steps, so a run's result depends on neither
// its budget nor its machine, but only on how far it gets. Each step has a fifth more games than
// the last, or at maxGames a fifth more nodes. A run that stops anywhere has then spent nearly
// all its time on finished generations.
const (
	// Linear weights learn from far fewer games, so they teach the first network.
	linearSteps = 3

	firstGames      = 4000   // of the first network from random weights
	firstGamesGiven = 20_000 // from a given network, which has little to learn from fewer
	maxGames        = 200_000
	maxNodes        = 250
	// Beyond settledGames, a network has more to lose than to unlearn, so its fits grow gentler.
	settledGames = 14_400
	// From manyGames, one pass over more generations costs less than two over a few.
	manyGames = 40_000

	// opponent is the fixed opponent of the matches, which are at measureNodes a move.
	opponent     = "nnue2"
	measureNodes = 200
	// gainPairs is the length of the last match, against the run's start.
	gainPairs = 200
)

// AutoGenerations returns how many generations of the automatic schedule take a few
// minutes of one core, from some weights.
func AutoGenerations(start *eval.Weights) int {
	if start.Model() == tuning.Network {
		return 2
	}
	return linearSteps + 8
}

func (o *Options) autoStep(n int) step {
	s := step{games: firstGames, nodes: 50, tune: o.Tune}
	s.tune.Patience = 0
	network, given := n-linearSteps, o.Selfplay.Weights.Model() == tuning.Network // the networks count from 1
	if given {
		network, s.games = n, firstGamesGiven
	}
	if network < 1 {
		s.games, s.window, s.pairs = 500<<(n-1), min(n, 2), 20
		s.tune.Model, s.tune.Iterations = tuning.Linear, 30
		return s
	}
	grown := 1
	for ; network > grown && s.games < maxGames; grown++ {
		s.games = min(s.games*6/5/100*100, maxGames)
	}
	s.window, s.pairs = min(network, 5), max(s.games/200, 20)
	s.tune.Model, s.tune.Attacks, s.tune.Lookahead, s.tune.Validation = tuning.Network, true, new(0.8), 0.02
	s.tune.Epochs, s.tune.BatchSize = 2, 1024

	if s.games >= manyGames {
		s.window, s.tune.Epochs = min(network, 10), 1
	}

	experience := max(float64(s.games)/settledGames, 1)
	if given {
		experience = float64(maxGames) / settledGames
	}
	if experience >= 2 {
		s.nodes, s.tune.BatchSize = 80, 2048
	}
	for range network - grown {
		s.nodes = min(s.nodes*6/5, maxNodes)
	}
	percent := math.Round(100 / math.Sqrt(experience))
	s.tune.LearningRate, s.tune.WeightDecay = 3*percent/1e5, 3*percent/1e3
	return s
}
