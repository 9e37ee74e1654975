package tuning_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/tuning"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// teacher returns weights that differ from material in every feature.
func teacher() *eval.Weights {
	rng := rand.New(rand.NewPCG(5, 5))
	values := must(eval.Load("material")).Values()
	for i := range values {
		values[i] = values[i]/2 + int16(rng.IntN(41)-20)
	}
	return must(eval.NewLinear(values, rules.Standard))
}

// randomGames writes a dataset of unfinished random games that w has scored.
// Game i is the same whatever the number of games.
func randomGames(tb testing.TB, r rules.Rules, w *eval.Weights, games, shardGames int) string {
	tb.Helper()
	dir := tb.TempDir()
	writer := must(dataset.Create(dir, dataset.Spec{Kind: dataset.KindSelfplay, Rules: r, ShardGames: shardGames}))
	var shard []dataset.Game
	var err error
	for i := range games {
		if shard = append(shard, randomGame(r, w, i)); len(shard) == shardGames || i == games-1 {
			err, shard = errors.Join(err, writer.Put(shard)), nil
		}
	}
	if err = errors.Join(err, writer.Close()); err != nil {
		tb.Fatal(err)
	}
	return dir
}

func randomGame(r rules.Rules, w *eval.Weights, index int) dataset.Game {
	rng := rand.New(rand.NewPCG(uint64(index), 1))
	game := rules.NewGame(rules.Start(r))
	g := dataset.Game{Index: index, Start: game.Position().SFEN(), Result: rules.Draw, Termination: rules.MaxPlies}
	for game.Result() == rules.Ongoing && game.Plies() < 120 {
		moves := game.Position().LegalMoves()
		m := moves[rng.IntN(len(moves))]
		g.Moves, g.Depths = append(g.Moves, m), append(g.Depths, 1)
		g.Scores = append(g.Scores, int16(w.Evaluate(game.Position())))
		must(0, game.Play(m))
	}
	if game.Result() != rules.Ongoing {
		last := len(g.Moves) - 1
		g.Moves, g.Scores, g.Depths = g.Moves[:last], g.Scores[:last], g.Depths[:last]
	}
	return g
}

// byScores returns options that learn the data's scores as they are.
func byScores(model string, data ...string) tuning.Options {
	o := tuning.Options{Settings: tuning.DefaultSettings(), Data: data}
	o.Model, o.Blend, o.Lookahead, o.ScoreScale = model, new(0.0), new(0.0), eval.Scale
	o.Validation, o.Iterations, o.Epochs, o.BatchSize = 0.2, 5, 2, 2048
	return o
}
