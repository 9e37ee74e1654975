package tuning_test

import (
	"bytes"
	"cmp"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset/plaintable"
	"github.com/onekingshogi/oneking/tuning"
)

func writeTable(t *testing.T, columns ...plaintable.Column) string {
	t.Helper()
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "table.arrow")
	must(0, plaintable.Write(&file, columns...))
	must(0, os.WriteFile(path, file.Bytes(), 0o666))
	return path
}

func TestATableFitsAsItsDatasetDoes(t *testing.T) {
	data := randomGames(t, rules.Standard, teacher(), 300, 300)
	o := byScores(tuning.Linear, data)
	o.Validation, o.SkipCaptures, o.SkipPlies, o.Lookahead = 0, true, 3, new(0.8)
	want := must(tuning.Fit(t.Context(), o))
	shard := filepath.Join(data, "positions", "000000.arrow")
	o.Data = []string{shard, shard}
	got := must(tuning.Fit(t.Context(), o))
	if got.Positions != want.Positions || math.Abs(got.After.Training-want.After.Training) > 1e-9 {
		t.Errorf("the table gives %+v, %v; the dataset %+v, %v", got.Positions, got.After, want.Positions, want.After)
	}
}

func TestLabelsFromTheWrongSideAreNamed(t *testing.T) {
	var sfens []string
	var movers []rules.Color
	var scores []int
	for i := range 30 {
		g, game := randomGame(rules.Standard, must(eval.Load("nnue")), i), rules.NewGame(rules.Start(rules.Standard))
		for ply, m := range g.Moves {
			sfens, movers, scores = append(sfens, game.Position().SFEN()), append(movers, game.Position().Side()), append(scores, int(g.Scores[ply]))
			must(0, game.Play(m))
		}
	}
	mover, sente, gote, previous := [2]int{1, 1}, [2]int{1, -1}, [2]int{-1, 1}, [2]int{-1, -1}
	for _, c := range []struct {
		score, outcome [2]int // signs, by the side to move
		want           string
		refused        bool
	}{
		{mover, mover, "", false},
		{sente, sente, "gives score and outcome from Sente's side", true},
		{mover, sente, "gives outcome from Sente's side", true},
		{gote, mover, "gives score from Gote's side", true},
		{previous, previous, "for the player who has just moved", false},
	} {
		var score, outcome []int
		for i, s := range scores {
			score, outcome = append(score, s*c.score[movers[i]]), append(outcome, cmp.Compare(s, 0)*c.outcome[movers[i]])
		}
		o, said := byScores(tuning.Linear, writeTable(t, plaintable.Column{Name: "sfen", Values: sfens},
			plaintable.Column{Name: "score", Values: score}, plaintable.Column{Name: "outcome", Values: outcome})), ""
		o.OnWarning = func(text string) { said += text }
		_, err := tuning.Fit(t.Context(), o)
		if err != nil {
			said = err.Error()
		}
		if (err != nil) != c.refused || !strings.Contains(said, c.want) || c.want == "" && said != "" {
			t.Errorf("signs %v and %v: got %q, want %q", c.score, c.outcome, said, c.want)
		}
	}
}

func TestATableOfOutcomesAlone(t *testing.T) {
	// Whoever has lost a rook wins three times in four.
	const sfen = "lnsg1gsnl/1r5b1/ppppppppp/9/4K4/9/PPPPPPPPP/1B7/LNSG1GSNL b - 1"
	var sfens []string
	var outcomes []int
	for i := range 8000 {
		sfens, outcomes = append(sfens, sfen), append(outcomes, []int{1, 1, 1, -1}[i%4])
	}
	path := writeTable(t, plaintable.Column{Name: "sfen", Values: sfens}, plaintable.Column{Name: "outcome", Values: outcomes})
	o := tuning.Options{Settings: tuning.DefaultSettings(), Data: []string{path}}
	o.Validation, o.Patience = 0.3, 0
	r, p := must(tuning.Fit(t.Context(), o)), must(rules.ParseSFEN(sfen, rules.Standard))
	if got, want := float64(r.Weights.Evaluate(&p)), eval.Scale*math.Log(3); math.Abs(got-want) > 50 {
		t.Errorf("evaluation = %v, want %v", got, want)
	}
	if n := r.Positions; n.Validation == 0 || n.Validation%64 != 0 || n.Training+n.Validation != 8000 {
		t.Errorf("positions = %+v, want whole runs held out", n)
	}
}

func TestATableKeepsItsRules(t *testing.T) {
	shard := filepath.Join(randomGames(t, rules.Ko, teacher(), 5, 5), "positions", "000000.arrow")
	named := writeTable(t, plaintable.Column{Name: "sfen", Values: []string{rules.StartSFEN}},
		plaintable.Column{Name: "outcome", Values: []int{1}}, plaintable.Column{Name: "rules", Values: []string{"ko"}})
	for _, path := range []string{shard, named} {
		o := byScores(tuning.Linear, path)
		if r := must(tuning.Fit(t.Context(), o)); r.Rules != rules.Ko || r.Weights.Warning(rules.Ko) != "" {
			t.Errorf("%s was fitted under %s", path, r.Rules)
		}
		o.Rules = new(rules.Standard)
		if _, err := tuning.Fit(t.Context(), o); !input.IsBad(err) || !strings.Contains(err.Error(), "under the rules ko") {
			t.Errorf("%s under the standard rules: %v", path, err)
		}
	}
}
