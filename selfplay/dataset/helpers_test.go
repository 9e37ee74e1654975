package dataset

import (
	"bytes"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/rules"
)

func testSpec() Spec {
	return Spec{
		Kind: KindSelfplay, Seed: 7, Engine: "1", Weights: []Weights{{Name: "material", Hash: "abc"}},
		Start: "startpos", Nodes: 100, Opening: "random", Settings: map[string]string{"max-plies": "60"}, ShardGames: 4,
	}
}

// play returns a game of random moves that depends only on its index.
func play(index, maxPlies int) Game {
	random := rand.New(rand.NewPCG(1, uint64(index)))
	played := rules.NewGame(rules.Start(rules.Standard))
	g := Game{Index: index, Start: rules.StartSFEN, OpeningPlies: 2, RandomPlies: 1, Result: rules.Draw, Termination: rules.MaxPlies}
	for played.Result() == rules.Ongoing && played.Plies() < maxPlies {
		moves := played.Position().LegalMoves()
		score, depth := int16(random.IntN(600)-300), uint8(3+random.IntN(3))
		if played.Plies() < g.RandomPlies {
			score, depth = NoScore, 0
		}
		g.Scores, g.Depths = append(g.Scores, score), append(g.Depths, depth)
		if err := played.Play(moves[random.IntN(len(moves))]); err != nil {
			panic(err)
		}
	}
	if g.Moves = played.Moves(); played.Result() != rules.Ongoing {
		g.Result, g.Termination = played.Result(), played.Termination()
	}
	return g
}

func playRange(r Range) []Game {
	games := make([]Game, r.Count)
	for i := range games {
		games[i] = play(r.First+i, 60)
	}
	return games
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// fill does what self-play does, and returns the plan that it followed.
func fill(t testing.TB, dir string, games int) Plan {
	t.Helper()
	w := must(Create(dir, testSpec()))
	plan := must(w.Plan(t.Context(), games))
	for _, r := range plan.Missing {
		check(w.Put(playRange(r)))
	}
	check(w.Close())
	return plan
}

func readAll(t testing.TB, dir string) (games []Game, err error) {
	t.Helper()
	d, err := Open(dir)
	if err != nil {
		return nil, err
	}
	err = d.Each(t.Context(), func(g *Game) error {
		games = append(games, *g)
		return nil
	})
	return games, err
}

// wantGames requires dir to verify, and to hold exactly the first games of play.
func wantGames(t *testing.T, dir string, count int) {
	t.Helper()
	if got := must(readAll(t, dir)); !reflect.DeepEqual(got, playRange(Range{0, count})) {
		t.Fatalf("the dataset's %d games are not the %d that were played", len(got), count)
	}
	if damages := must(must(Open(dir)).Verify(t.Context(), ScanOptions{})); len(damages) > 0 {
		t.Fatal(damages)
	}
}

// contents maps each file under dir to its bytes.
func contents(dir string) map[string]string {
	files := map[string]string{}
	check(fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(must(os.ReadFile(filepath.Join(dir, path))))
		}
		return err
	}))
	return files
}

func encodeBatch(b *positionBatch) []byte {
	var file bytes.Buffer
	w := arrowio.NewWriter(&file)
	check(w.Write(b.columns()...))
	check(w.Close())
	return file.Bytes()
}
