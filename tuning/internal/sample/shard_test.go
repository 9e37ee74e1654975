package sample

import (
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// oneShard returns the only part of a dataset of short random games, and its folder.
func oneShard(t *testing.T, count int) (part, string) {
	t.Helper()
	random, games := rand.New(rand.NewPCG(1, 1)), make([]dataset.Game, count)
	for i := range games {
		p, g := rules.Start(rules.Standard), &games[i]
		*g = dataset.Game{Index: i, Start: p.SFEN(), Result: rules.Draw, Termination: rules.MaxPlies}
		for range 4 {
			moves := p.LegalMoves()
			m := moves[random.IntN(len(moves))]
			g.Moves, g.Scores, g.Depths = append(g.Moves, m), append(g.Scores, int16(random.IntN(1000))), append(g.Depths, 1)
			p.Play(m, &p)
		}
	}
	dir := t.TempDir()
	writer, err := dataset.Create(dir, dataset.Spec{Kind: dataset.KindSelfplay, ShardGames: count})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(writer.Put(games), writer.Close()); err != nil {
		t.Fatal(err)
	}
	sources, err := Open(t.Context(), []string{dir}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return sources.parts[0], dir
}

func TestAFewGamesAreReadAgainFromMemory(t *testing.T) {
	shard, dir := oneShard(t, 200)
	read := func(oneIn uint64) (games []sequence, err error) {
		err = shard(func(key uint64) bool { return key%oneIn == 0 }, func(q *sequence) {
			games = append(games, *q)
			games[len(games)-1].rows, games[len(games)-1].locate = slices.Clone(q.rows), nil
		})
		return games, err
	}
	all, err := read(1)
	if err != nil || len(all) != 200 {
		t.Fatalf("read %d games; error %v", len(all), err)
	}
	expect := func(oneIn uint64) {
		t.Helper()
		want := slices.DeleteFunc(slices.Clone(all), func(q sequence) bool { return q.key%oneIn != 0 })
		if got, err := read(oneIn); err != nil || len(want) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("one game in %d: %d games differ from the first reading's %d; error %v", oneIn, len(got), len(want), err)
		}
	}
	expect(16)
	expect(2)

	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	expect(32)
	if _, err := read(2); err == nil {
		t.Error("half of the games stayed in memory")
	}
}
