package configs

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
)

// loadFlags loads "KEY=VALUE ..." as flags, over a settings file if its text is not empty.
func loadFlags(t *testing.T, flags, file string) *Settings {
	t.Helper()
	var from Sources
	if file != "" {
		from.Config = write(t, "saved.yaml", file)
	}
	out := filepath.Join(t.TempDir(), "out")
	for _, key := range []string{"tune.out", "run.out", "study.out"} {
		from.Flags = append(from.Flags, Flag{Key: key, Values: []string{out}})
	}
	for flag := range strings.FieldsSeq(flags) {
		key, text, _ := strings.Cut(flag, "=")
		from.Flags = append(from.Flags, Flag{Key: key, Values: []string{text}})
	}
	return mustLoad(t, from)
}

func TestTheModelFollowsTheWeightsAndFlags(t *testing.T) {
	const (
		linear, network = "linear 0.1 0.9", "nnue 0 0.6" // with their blend and lookahead
		saved           = "weights: best\ntune: {model: linear, iterations: 100, epochs: 3}"
	)
	for _, c := range []struct{ flags, file, tune, run, study string }{
		{"", "", linear, linear, network},
		{"weights=nnue2", "", network, network, network},
		{"weights=best", "", network, network, network},
		{"weights=linear", "", linear, linear, linear},
		{"tune.width=128", "", network, network, network},
		{"weights=material tune.epochs=5", "", network, network, network},
		{"weights=material tune.model=nnue tune.blend=0.5", "", "nnue 0.5 0.6", "nnue 0.5 0.6", "nnue 0.5 0.6"},
		{"weights=material tune.width=128 run.network-from=2", "", network, linear, network},
		{"", saved, linear, network, network},
		{"weights=nnue2", saved, network, network, network},
		{"weights=linear tune.width=128", saved, network, network, network},
		{"weights=best tune.model=linear", "", linear, "but --weights best for a network", "--model linear asks"},
		{"weights=nnue2 tune.model=linear", "", "--model linear asks for a linear model, but --weights nnue2", "--model linear asks", "--model linear asks"},
		{"weights=nnue2 tune.iterations=5", "", "--iterations 5 asks", "--iterations 5 asks", "--iterations 5 asks"},
		{"weights=linear tune.model=linear tune.width=64", "", "but --width 64", "but --width 64", "but --width 64"},
		{"weights=nnue2 tune.width=32", "", "nnue2, which has 64 units", "has 64 units", "has 64 units"},
	} {
		check := func(command, want string, named map[string]string, err error) {
			got := fmt.Sprint(named["tune.model"], " ", named["tune.blend"], " ", named["tune.lookahead"])
			if err == nil && got != want || err != nil && (!input.IsBad(err) || !strings.Contains(err.Error(), want)) {
				t.Errorf("%s %s over %q: got %s, %v; want %s", command, c.flags, c.file, got, err, want)
			}
		}
		tune, err := loadFlags(t, c.flags, c.file).Tune(nil)
		check("tune", c.tune, tune.Named(), err)
		run, err := loadFlags(t, c.flags, c.file).Run()
		check("run", c.run, run.Loop.Tune.Named(), err)
		study, err := loadFlags(t, c.flags+" study.replicas=0 study.refit=true", c.file).Study()
		if err != nil {
			check("study", c.study, nil, err)
		} else {
			check("study", c.study, study.Refit.Fit.Named(), nil)
		}
	}
}
