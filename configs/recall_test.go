package configs

import (
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func TestOnlyWhatTheUserDidNotChooseIsRecalled(t *testing.T) {
	stored := func(name string) dataset.Weights {
		w, err := eval.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		return dataset.Weights{Name: "best", Hash: w.Hash()}
	}
	weights := func(name string) []Flag { return []Flag{{Key: "weights", Values: []string{name}}} }
	for _, c := range []struct {
		from        Sources
		began, want string
	}{
		{Sources{}, "nnue", "nnue"},
		{Sources{}, "linear", "linear"},
		{Sources{Preset: "quick"}, "linear", "linear"},
		{Sources{Preset: "quick", Config: "quick"}, "linear", "material"},
		{Sources{Flags: weights("best")}, "nnue", "nnue"},
		{Sources{Flags: weights("best")}, "linear", "best"},
		{Sources{Flags: weights("nnue2")}, "nnue", "nnue2"},
	} {
		s, err := Load(c.from)
		if err != nil {
			t.Fatal(err)
		}
		if recallWeights(s, weightsKey, stored(c.began)); s.Weights() != c.want {
			t.Errorf("%+v on a folder of %s gives %s, want %s", c.from, c.began, s.Weights(), c.want)
		}
	}
}
