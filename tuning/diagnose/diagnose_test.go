package diagnose

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/plaintable"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var linear = must(eval.Load("linear"))

// plantedGames returns a dataset of several shards whose scores are the linear weights'
// static values, except that they are 3000 higher with the King on the mover's sixth rank.
// It also returns the plain mean loss of the positions that should be measured.
func plantedGames(t *testing.T) (dir string, positions int, loss float64) {
	played := t.TempDir()
	must(selfplay.Run(t.Context(), selfplay.Options{
		Out: played, Games: 60, Nodes: 10, Setup: selfplay.Setup{Rules: must(rules.ParseRules("ko")), Seed: new(uint64(1)), Opening: selfplay.Opening{Policy: selfplay.Random}}, Weights: linear,
	}))
	source := must(dataset.Open(played))
	games, spec := must(source.Read(source.Shards()[0])), source.Spec()
	games = slices.DeleteFunc(games, func(g dataset.Game) bool { return g.Termination != rules.Checkmate })
	for i := range games {
		g, p := &games[i], rules.Start(spec.Rules)
		for ply, m := range g.Moves {
			static := linear.Evaluate(&p)
			if g.Scores[ply] = int16(static); p.King().Rank() == [2]int{rules.Sente: 4, rules.Gote: 6}[p.Side()] {
				g.Scores[ply] += 3000
			}
			if ply >= g.RandomPlies && !p.InCheck() {
				loss += math.Log(1 + math.Exp(-float64(g.Result.Outcome(p.Side())*static)/eval.Scale))
				positions++
			}
			p.Play(m, &p)
		}
		g.Index = i
	}
	dir, spec.ShardGames = t.TempDir(), 7
	writer := must(dataset.Create(dir, spec))
	for shard := range slices.Chunk(games, spec.ShardGames) {
		must(0, writer.Put(shard))
	}
	must(0, writer.Close())
	return dir, positions, loss / float64(positions)
}

func TestAPlantedErrorIsFound(t *testing.T) {
	dir, positions, loss := plantedGames(t)
	o := Options{Data: []string{dir}, Out: t.TempDir(), Weights: linear, Worst: 5, ScoreScale: eval.Scale, Workers: 1}
	r := must(Run(t.Context(), o))
	if got := r.Overall; got.Positions != positions || math.Abs(got.OutcomeLoss.Value-loss) > 1e-9 {
		t.Errorf("loss %v on %d positions, want %v on %d", got.OutcomeLoss.Value, got.Positions, loss, positions)
	}
	for _, division := range [][]Group{r.Calibration, r.Phase, r.Material, r.KingRank, r.KingSquare} {
		sum := 0
		for _, g := range division {
			sum += g.Positions
		}
		if sum != positions {
			t.Errorf("the groups from %q on have %d positions, want %d", division[0].Name, sum, positions)
		}
	}
	for _, g := range slices.Concat(r.KingRank, r.KingSquare) {
		if planted := g.Name == "rank 6" || g.Name[1:] == "d"; planted != (g.ScoreLoss.Value > 0) {
			t.Errorf("%s has the score loss %v", g.Name, g.ScoreLoss.Value)
		}
	}
	games := map[int64]bool{}
	for i, m := range r.Worst {
		if games[m.Game] = true; *m.Score != m.Static+3000 || i > 0 && m.size() > r.Worst[i-1].size() {
			t.Errorf("miss %d is %+v", i, m)
		}
	}
	if len(games) != o.Worst {
		t.Errorf("the misses are from %d games, want %d", len(games), o.Worst)
	}

	first := o.Out
	o.Out, o.Workers = t.TempDir(), 3
	if !bytes.Equal(must(json.Marshal(r)), must(json.Marshal(must(Run(t.Context(), o))))) {
		t.Error("the result depends on the number of workers")
	}
	if !bytes.Equal(must(os.ReadFile(filepath.Join(first, tableName))), must(os.ReadFile(filepath.Join(o.Out, tableName)))) {
		t.Error("the table depends on the number of workers")
	}
	table := must(plaintable.Read(t.Context(), filepath.Join(first, "positions.arrow"), r.Rules, func(*plaintable.Row) error { return nil }))
	if want := must(dataset.Open(dir)).Positions(); table.Rows != want || r.Positions != want {
		t.Errorf("the table has %d rows and the result counts %d, want %d", table.Rows, r.Positions, want)
	}
}

func TestGroupsAreNamedByWhatTheyHold(t *testing.T) {
	for _, c := range []struct {
		sfen      string
		ply, lead int
		chance    float64
		want      []string
	}{
		{"9/9/9/9/9/9/9/7K1/9 b - 1", 19, 499, 0.1, []string{"all", "10 to 20%", "plies 0 to 19", "within 500", "rank 2", "2h"}},
		{"9/9/9/9/9/9/9/7K1/9 w - 1", 20, -500, 1, []string{"all", "90 to 100%", "plies 20 to 39", "behind by 500 to 1500", "rank 8", "8b"}},
		{"9/9/9/9/4K4/9/9/9/9 w - 1", 900, 9000, 0, []string{"all", "0 to 10%", "plies 100 and later", "ahead by 3500 or more", "rank 5", "5e"}},
	} {
		var got []string
		for division, index := range classify(new(must(rules.ParseSFEN(c.sfen, rules.Standard))), c.ply, c.chance, c.lead) {
			got = append(got, groupNames[division][index])
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %q, want %q", c.sfen, got, c.want)
		}
	}
}

// All positions of a game share its outcome, so an interval by positions would be far too narrow.
func TestIntervalsCoverTheMeanOfGames(t *testing.T) {
	const trials, truth = 2000, 0.3
	random, covered := rand.New(rand.NewPCG(1, 1)), 0
	for range trials {
		var m gameMean
		for range 100 {
			outcome := math.Floor(random.Float64() + truth)
			for range 1 + random.IntN(40) {
				m.add(outcome)
			}
			m.endGame()
		}
		if mean := m.mean(1); mean.Low <= truth && truth <= mean.High {
			covered++
		}
	}
	if share := float64(covered) / trials; share < 0.93 || share > 0.97 {
		t.Errorf("the intervals cover the truth in %.3f of trials, want 0.95", share)
	}
}
