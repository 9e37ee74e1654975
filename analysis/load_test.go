package analysis

import (
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func TestAGameCountsOnceBySeedAndIndex(t *testing.T) {
	games := testgames.Random(100, 1, rules.Standard)
	short, long := testgames.Write(t, testgames.Spec(1), games[:70]), testgames.Write(t, testgames.Spec(1), games)
	sameMoves := testgames.Write(t, testgames.Spec(2), games[:10])
	c, err := Load(t.Context(), []string{short, long, short, sameMoves}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(c.Games) != 110 || c.Games[99].Index != 99 || c.Datasets[1].Games != 30 || c.Datasets[2].Games != 0 || len(c.Warnings) != 2 {
		t.Errorf("%d games from %+v, warnings %q", len(c.Games), c.Datasets, c.Warnings)
	}
	if c, err := Load(t.Context(), []string{long}, Options{MaxGames: 65}); err != nil || len(c.Games) != 65 {
		t.Errorf("MaxGames is not kept: %v", err)
	}
}

func TestOtherConditionsAreNeverPooled(t *testing.T) {
	games := []dataset.Game{testgames.Line(t, "startpos moves 1g1f", rules.Draw)}
	first := testgames.Write(t, testgames.Spec(1), games)
	for name, change := range map[string]func(*dataset.Spec){
		"rules":   func(s *dataset.Spec) { s.Rules = rules.Ko },
		"start":   func(s *dataset.Spec) { s.Start = "startpos moves 1g1f" },
		"nodes":   func(s *dataset.Spec) { s.Nodes++ },
		"weights": func(s *dataset.Spec) { s.Weights[0].Hash = "def" },
		"opening": func(s *dataset.Spec) { s.Opening = "random" },
		"margin":  func(s *dataset.Spec) { s.Settings = map[string]string{"margin": "9"} },
	} {
		spec := testgames.Spec(2)
		change(&spec)
		_, err := Load(t.Context(), []string{first, testgames.Write(t, spec, games)}, Options{})
		if !input.IsBad(err) || !strings.Contains(err.Error(), ": "+name) || !strings.Contains(err.Error(), "oneking study") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestNoGamesIsBadInput(t *testing.T) {
	for _, paths := range [][]string{nil, {t.TempDir()}, {testgames.Write(t, testgames.Spec(1), nil)}} {
		if _, err := Load(t.Context(), paths, Options{}); !input.IsBad(err) {
			t.Errorf("%v: got %v", paths, err)
		}
	}
}

func TestCompareChangesOneConditionAtATime(t *testing.T) {
	cell := func(name string, r rules.Rules, nodes int64, wins int) Cell {
		return Cell{Name: name, Summary: &Summary{Conditions: Conditions{Rules: r, Nodes: nodes}, SenteScore: stats.Score(wins, 0, 128-wins, 128)}}
	}
	var got []string
	differences := Compare([]Cell{cell("a", 0, 1, 64), cell("b", 0, 4, 64), cell("c", rules.Ko, 1, 96), cell("d", rules.Ko, 4, 64)})
	for _, d := range differences {
		got = append(got, d.In+":"+d.Cell+"-"+d.Base)
	}
	if strings.Join(got, " ") != "rules:c-a rules:d-b nodes:b-a nodes:d-c" || differences[0].SenteScore.Value != 0.25 {
		t.Errorf("got %v", differences)
	}
}
