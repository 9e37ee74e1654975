package tuning_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/tuning"
)

func writeTable(t *testing.T, columns ...dataset.Column) string {
	t.Helper()
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "table.arrow")
	must(0, dataset.WriteTable(&file, columns...))
	must(0, os.WriteFile(path, file.Bytes(), 0o666))
	return path
}

func TestATableFitsAsItsDatasetDoes(t *testing.T) {
	data := randomGames(t, rules.Standard, teacher(), 300, 300)
	o := byScores(tuning.Linear, data)
	o.Validation, o.SkipCaptures = 0, true
	want := must(tuning.Fit(t.Context(), o))
	shard := filepath.Join(data, "positions", "000000.arrow")
	o.Data = []string{shard, shard}
	got := must(tuning.Fit(t.Context(), o))
	if got.Positions != want.Positions || math.Abs(got.After.Training-want.After.Training) > 1e-9 {
		t.Errorf("the table gives %+v, %v; the dataset %+v, %v", got.Positions, got.After, want.Positions, want.After)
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
	path := writeTable(t, dataset.Column{Name: "sfen", Values: sfens}, dataset.Column{Name: "outcome", Values: outcomes})
	o := tuning.Options{Settings: tuning.DefaultSettings(), Data: []string{path}}
	o.Validation, o.Patience = 0.3, 0
	r, p := must(tuning.Fit(t.Context(), o)), must(rules.ParseSFEN(sfen, rules.Standard))
	if got, want := float64(r.Weights.Evaluate(&p)), tuning.Scale*math.Log(3); math.Abs(got-want) > 50 {
		t.Errorf("evaluation = %v, want %v", got, want)
	}
	if n := r.Positions; n.Validation == 0 || n.Validation%64 != 0 || n.Training+n.Validation != 8000 {
		t.Errorf("positions = %+v, want whole runs held out", n)
	}
}
