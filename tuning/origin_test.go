package tuning_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/eval/origin"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning"
	"github.com/onekingshogi/oneking/tuning/diagnose"
)

func TestTheFileSaysHowItWasMade(t *testing.T) {
	data := randomGames(t, rules.Standard, teacher(), 30, 10)
	for _, model := range models {
		o := byScores(model, data)
		o.Start, o.Patience, o.Out = must(eval.Load(model)), 0, filepath.Join(t.TempDir(), "new")
		r := must(tuning.Fit(t.Context(), o))
		w := must(eval.Load(o.Out))
		made := origin.Of(w)
		if made == nil || made.Hash != r.Hash || must(w.WithOrigin("other")).Hash() != r.Hash {
			t.Fatalf("%s: the origin %s is not of %s, or changes the hash", model, w.Origin(), r.Hash)
		}
		if *made.Parent != (origin.File{Name: model, Hash: o.Start.Hash()}) || *made.ValidationLoss != *r.After.Validation ||
			len(made.Data) != 1 || made.Data[0].Games != 30 || made.Settings["tune.validation"] != "0.2" || strings.Contains(w.Origin(), filepath.Dir(data)) {
			t.Errorf("%s: the origin is %s", model, w.Origin())
		}
	}
}

func TestDiagnosisLeavesOutFittedGames(t *testing.T) {
	short, long := randomGames(t, rules.Standard, teacher(), 20, 20), randomGames(t, rules.Standard, teacher(), 30, 7)
	shard := filepath.Join(short, "positions", "000000.arrow")
	fit := func(start *eval.Weights, validation float64, data string) *tuning.Result {
		o := byScores(tuning.Linear, data)
		o.Start, o.Validation, o.Patience = start, validation, 0
		return must(tuning.Fit(t.Context(), o))
	}
	first, byTable := fit(nil, 0.3, short), fit(nil, 0.3, shard)
	second := fit(first.Weights, 0.6, long) // which holds out some games that its parent learnt
	later := fit(nil, 0.6, long).Positions.Training - fit(nil, 0.6, short).Positions.Training
	for i, c := range []struct {
		w      *eval.Weights
		data   string
		fitted int // -1 for all
	}{
		{first.Weights, short, first.Positions.Training},
		{first.Weights, long, first.Positions.Training},
		{second.Weights, long, first.Positions.Training + later},
		{byTable.Weights, shard, byTable.Positions.Training},
		{first.Weights, shard, -1},
		{teacher(), short, 0},
	} {
		r, err := diagnose.Run(t.Context(), diagnose.Options{Data: []string{c.data}, Out: t.TempDir(), Weights: c.w, SkipCaptures: true})
		switch all := fit(nil, 0, c.data).Positions.Training; {
		case c.fitted < 0:
			if err == nil || !strings.Contains(err.Error(), "fitted to every game") {
				t.Errorf("case %d: error %v", i, err)
			}
		case err != nil:
			t.Errorf("case %d: %v", i, err)
		case r.Fitted != c.fitted || r.Overall.Positions != all-c.fitted:
			t.Errorf("case %d: %d measured and %d fitted, want %d of %d fitted", i, r.Overall.Positions, r.Fitted, c.fitted, all)
		}
	}
}
