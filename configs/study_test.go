package configs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/loop"
)

func TestStudyGamesOverrideAPresetsPrecision(t *testing.T) {
	out := Flag{Key: "study.out", Name: "--out", Values: []string{"s"}}
	o, err := mustLoad(t, Sources{Config: "full", Flags: []Flag{out}}).Study()
	if err != nil || o.Precision != 0.03 || o.FocusPrecision != 0.01 || o.FocusNodes != 1000 || len(o.Rules) != 6 {
		t.Errorf("got %+v, %v", o, err)
	}
	games := Flag{Key: "study.games", Name: "--games", Values: []string{"9"}}
	o, err = mustLoad(t, Sources{Config: "full", Flags: []Flag{out, games}}).Study()
	if err != nil || o.Games != 9 || o.Precision != 0 || o.FocusPrecision != 0 {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestAShortPlyLimitKeepsSampledOpenings(t *testing.T) {
	for plies, want := range map[string]string{"8": "sampled", "32": "theory"} {
		s := mustLoad(t, Sources{Flags: []Flag{
			{Key: "study.out", Values: []string{"s"}}, {Key: "study.max-plies", Values: []string{plies}}, {Key: "selfplay.max-plies", Values: []string{plies}},
		}})
		study, studyErr := s.Study()
		run, runErr := s.Run()
		if studyErr != nil || runErr != nil || study.Opening.Policy != want || (run.Theory != nil) != (want == "theory") {
			t.Errorf("%s plies: %q, %+v, %v, %v", plies, study.Opening.Policy, run.Theory, studyErr, runErr)
		}
	}
}

func TestTheChangesPresetHasEachChange(t *testing.T) {
	o, err := mustLoad(t, Sources{Config: "changes", Flags: []Flag{{Key: "study.out", Values: []string{"s"}}}}).Study()
	want := []rules.Rules{rules.Standard, rules.FirstChecker, rules.FreeKing, rules.NoCounter, rules.NoTake, rules.KingMiddle, rules.NoDropCheck, rules.PawnMate}
	if err != nil || !slices.Equal(o.Rules, want) || o.Replicas < 4 || o.DepthPairs == 0 {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestHowReplicasAreTrained(t *testing.T) {
	for flags, want := range map[string]string{
		"weights=nnue2":                          "0 generations, 60 nodes, a rate of 0.0007",
		"weights=nnue2 tune.learning-rate=0.01":  "0 generations, 60 nodes, a rate of 0.01",
		"weights=material":                       fmt.Sprint(loop.AutoGenerations(material(t)), " generations"),
		"weights=material study.refit-games=100": "0 generations",
		"study.replicas=0 study.refit=true":      "0 generations, 1000 nodes, a rate of 0.003",
		"study.refit=false":                      "give --replicas 0",
	} {
		o, err := loadFlags(t, flags, "").Study()
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%d generations, %d nodes, a rate of %v", o.Refit.Generations, o.Refit.Nodes, o.Refit.Fit.LearningRate)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", flags, got, want)
		}
	}
}

func material(t *testing.T) *eval.Weights {
	t.Helper()
	w, err := eval.Load("material")
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestARunHasReplicasUnderOtherRulesOrStarts(t *testing.T) {
	for file, want := range map[string]int{
		"seed: 1": 0, "rules: ko": 6, "selfplay: {start: startpos moves 1g1f}": 6, "run: {replicas: 4}": 4,
		"rules: ko\nrun: {replicas: 0}": 0, "rules: ko\nrun: {balance-opening: sampled}": 0,
	} {
		if o, err := loadFlags(t, "", file).Run(); err != nil || o.Replicas != want || want > 0 && o.Theory.Builtin {
			t.Errorf("%s: %d replicas, %+v, %v", file, o.Replicas, o.Theory, err)
		}
	}
}
