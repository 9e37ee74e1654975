package main

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/policy"
)

const (
	nodesPerMove = 800
	// In a game's first plies, half of the moves out of check are random.
	openingPlies = 12
	maxPlies     = 200
	// decided is the score at which a game has nothing more to teach.
	decided = 9000
	// One node of depth 1 in so many is sampled. Deeper nodes are rarer, and are sampled more often.
	oneIn, oneInChecks = 50, 120
)

// collect plays games on all cores, and returns their samples in the order of the games.
func collect(ctx context.Context, network *policy.Network, seed uint64, games int) ([]policy.Sample, error) {
	weights, err := eval.Load("best")
	if err != nil {
		return nil, err
	}
	samples := make([][]policy.Sample, games)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range samples {
		group.Go(func() (err error) {
			samples[i], err = sampleGame(ctx, weights, network, rand.New(rand.NewPCG(seed, uint64(i))))
			return err
		})
	}
	err = group.Wait()
	return slices.Concat(samples...), err
}

func sampleGame(ctx context.Context, weights *eval.Weights, network *policy.Network, random *rand.Rand) ([]policy.Sample, error) {
	var samples []policy.Sample
	ctx = policy.WithTraining(ctx, &policy.Training{
		Network: network,
		Wants: func(depth int, inCheck bool) bool {
			if inCheck {
				return random.IntN(oneInChecks) < min(depth, 4)
			}
			return random.IntN(oneIn) < min(depth, 4)
		},
		Record: func(s policy.Sample) { samples = append(samples, s) },
	})
	e, err := engine.New(engine.Options{Weights: weights, HashKB: 512})
	for g := rules.NewGame(rules.Start(rules.Standard)); err == nil && g.Result() == rules.Ongoing && g.Plies() < maxPlies; {
		if g.Plies() < openingPlies && !g.Position().InCheck() && random.IntN(2) == 0 {
			moves := g.Position().LegalMoves()
			err = g.Play(moves[random.IntN(len(moves))])
			continue
		}
		best := e.Search(ctx, g, engine.Limits{Nodes: nodesPerMove}).Lines[0]
		if max(best.Score, -best.Score) > decided {
			break
		}
		err = g.Play(best.Moves[0])
	}
	return samples, err
}
