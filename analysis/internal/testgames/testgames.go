// Package testgames makes games and datasets for the tests of analysis, without
// an engine.
package testgames

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Line returns the game of a POSITION text under the standard rules, with the
// given scores for its first moves. If the moves do not end it, it has the given
// result: by resignation, or for a draw by the ply limit.
func Line(t testing.TB, position string, result rules.Result, scores ...int16) dataset.Game {
	t.Helper()
	played, err := rules.ParseGame(position, rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	g := stored(played, result)
	for len(scores) < len(g.Moves) {
		scores = append(scores, dataset.NoScore)
	}
	g.Scores = scores
	return g
}

func stored(played *rules.Game, otherwise rules.Result) dataset.Game {
	g := dataset.Game{
		Start: played.Start().SFEN(), Moves: slices.Clone(played.Moves()), Result: played.Result(), Termination: played.Termination(),
	}
	if g.Result == rules.Ongoing {
		if g.Result, g.Termination = otherwise, rules.Resignation; otherwise == rules.Draw {
			g.Termination = rules.MaxPlies
		}
	}
	return g
}

// Random returns n games of up to 200 plies. They open within a few lines, and go
// on at random with a taste for captures. Scores count the pieces.
func Random(n int, seed uint64, r rules.Rules) []dataset.Game {
	random, games := rand.New(rand.NewPCG(seed, 0)), make([]dataset.Game, n)
	var list rules.MoveList
	for i := range games {
		played := rules.NewGame(rules.Start(r))
		var scores []int16
		for played.Result() == rules.Ongoing && played.Plies() < 200 {
			p := played.Position()
			p.Generate(&list)
			moves := list.Moves()
			if played.Plies() < 8 {
				moves = moves[:min(len(moves), 2+random.IntN(5))]
			}
			m := moves[random.IntN(len(moves))]
			if at := slices.IndexFunc(moves, p.IsCapture); at >= 0 && random.IntN(2) == 0 {
				m = moves[at]
			}
			scores = append(scores, int16(100*(p.ByColor(p.Side()).Count()-p.ByColor(p.Side().Other()).Count())))
			_ = played.Play(m) // it was generated as legal
		}
		games[i] = stored(played, rules.Draw)
		games[i].Index, games[i].Scores = i, scores
	}
	return games
}

// Spec returns that of a plain self-play dataset with small shards.
func Spec(seed uint64) dataset.Spec {
	return dataset.Spec{
		Kind: dataset.KindSelfplay, Seed: seed, Start: "startpos", Nodes: 100, Opening: "sampled",
		Weights: []dataset.Weights{{Name: "material", Hash: "abc"}}, ShardGames: 64,
	}
}

// Write stores games, numbered in order, as a dataset in a temporary folder.
func Write(t testing.TB, spec dataset.Spec, games []dataset.Game) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "games")
	w, err := dataset.Create(dir, spec)
	if err != nil {
		t.Fatal(err)
	}
	for i := range games {
		games[i].Index = i
	}
	for shard := range slices.Chunk(games, spec.ShardGames) {
		if err := w.Put(shard); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return dir
}
