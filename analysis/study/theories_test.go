package study

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

func onTheories(t *testing.T) Options {
	t.Helper()
	o := small(t)
	o.Opening.Policy, o.TheoryPositions, o.TheoryNodes, o.Games = selfplay.Theory, 35, 20, 4
	return o
}

func TestTheoryStudyResumesAndVaries(t *testing.T) {
	linear, err := eval.Load("linear")
	if err != nil {
		t.Fatal(err)
	}
	whole := onTheories(t)
	whole.Nodes, whole.FocusNodes, whole.GamesAt, whole.Sensitivity = []int64{20, 40}, 40, map[int64]int{20: 2}, &Sensitivity{linear}
	broken := whole
	broken.Out += "2"
	s := mustRun(t, whole)
	theoryOf := func(i int) string { return s.Cells[i].Settings["theory"] }
	if theoryOf(0) != theoryOf(1) || theoryOf(0) == theoryOf(2) || s.Cells[0].Games != 2 || s.Cells[1].Games != 4 || s.Cells[2].Theory.Positions != 35 {
		t.Errorf("the cells are %+v", s.Cells)
	}
	var varied []string
	for _, v := range s.Sensitivity {
		varied = append(varied, v.Difference.Base+" "+v.Settings["margin"]+" "+v.Weights[0].Name)
	}
	if want := []string{"standard-40 100 material", "standard-40 400 material", "standard-40 200 linear"}; !slices.Equal(varied, want) {
		t.Errorf("the variations are %q", varied)
	}

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	broken.OnStep = func(p progress.Step) {
		if p.Label == "ko, theory" && p.Done > 5 {
			stop()
		}
	}
	if _, err := Run(ctx, broken); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	broken.OnStep, broken.TheoryPositions, broken.TheoryNodes, broken.Workers = nil, 0, 0, 3
	mustRun(t, broken)
	if !bytes.Equal(numbers(t, whole), numbers(t, broken)) {
		t.Error("the resumed study differs")
	}
	broken.TheoryPositions = 36
	if _, err := Run(t.Context(), broken); !input.IsBad(err) || !strings.Contains(err.Error(), "theory-positions is 35 there") {
		t.Errorf("a larger theory gives %v", err)
	}
}

func TestFamiliesOfSetups(t *testing.T) {
	// The King may stand on the 25 other empty squares of Gote's half and the middle rank.
	// Without the pawn on 7g, the bishop would attack the King.
	for family, want := range map[string]int{"king": 25, "pie": 29, "handicap": 18} {
		starts := families[family](rules.Standard)
		if len(starts) != want {
			t.Errorf("%s: %d starts, want %d", family, len(starts), want)
		}
		for _, s := range starts {
			if game, err := rules.ParseGame(s.position, rules.Standard); err != nil || defaultName(game, rules.Standard) != s.name {
				t.Errorf("%+v: %v", s, err)
			}
		}
	}
}

func TestTheMostEvenSetupsArePlayed(t *testing.T) {
	o := onTheories(t)
	o.Rules, o.Setups = o.Rules[:1], &Setups{Families: []string{"pie"}, Played: 2, Positions: 1, Nodes: 10}
	s := mustRun(t, o)
	bySize := func(a, b analysis.Setup) int {
		return max(a.SenteValue, -a.SenteValue) - max(b.SenteValue, -b.SenteValue)
	}
	if len(s.Setups) != 29 || len(s.Cells) != 3 || !slices.IsSortedFunc(s.Setups, bySize) || s.Setups[2].Cell != "" {
		t.Fatalf("%d cells from %+v", len(s.Cells), s.Setups)
	}
	for i, c := range s.Cells[1:] {
		if setup := s.Setups[i]; setup.Cell != c.Name || setup.Name != c.StartName || setup.Start != c.Start {
			t.Errorf("%+v was played as %s", setup, c.Name)
		}
	}
}

func TestScreeningValuesAreSentes(t *testing.T) {
	r := &run{Options: onTheories(t)}
	r.Setups = &Setups{Positions: 1, Nodes: 200}
	const noRook = "lnsg1gsnl/1r5b1/ppppppppp/9/4K4/9/PPPPPPPPP/1B7/LNSG1GSNL b - 1"
	for _, position := range []string{noRook, noRook + " moves 1g1f"} {
		if s, err := r.valueOf(t.Context(), "", start{position: position}); err != nil || s.SenteValue > -300 || s.Range.Excludes(float64(s.SenteValue)) {
			t.Errorf("%s has the value %+v, %v", position, s.Range, err)
		}
	}
}

func TestStartsHaveNames(t *testing.T) {
	for text, want := range map[string]start{
		rules.StartSFEN:                      {"", "startpos"},
		" edge  pawn = startpos moves 1g1f":  {"edge pawn", "startpos moves 1g1f"},
		"two moves=startpos moves 1g1f 1c1d": {"two moves", "startpos moves 1g1f 1c1d"},
		"startpos moves 2g2f":                {"after P-2f", "startpos moves 2g2f"},
	} {
		if got, err := parseStart(text, rules.Standard); got != want || err != nil {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
	for want, starts := range map[string][]string{
		`the start "far"`:      {"far=startpos moves 1g1e"},
		`have the name "a"`:    {"a=startpos", "a=startpos moves 1g1f"},
		"write NAME=POSITION":  {"=startpos"},
		"more than 60":         {strings.Repeat("x", 61) + "=startpos"},
		"game is already over": {"4K4/9/9/9/9/9/9/9/9 b - 1"},
	} {
		if _, err := (&Options{Starts: starts}).starts(rules.Standard); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", starts, err)
		}
	}
}

func TestPrecisionGivesUpOnFewLines(t *testing.T) {
	s := &analysis.Summary{Games: 1000, EffectiveGames: 150}
	s.SenteScore.High = 0.08
	if (cell{precision: 0.03}).nextBatch(s) == 0 {
		t.Error("sampled games give up")
	}
	if s.Opening = selfplay.Theory; (cell{precision: 0.03}).nextBatch(s) != 0 {
		t.Error("games on few lines go on")
	}
}

func TestAStudyKeepsTheBuiltinTheoryThatItBeganOn(t *testing.T) {
	o := small(t)
	o.Rules, o.Games, o.Opening.Policy = o.Rules[:1], 2, theory.EarlierName
	mustRun(t, o)
	o.Games, o.Opening.Policy = 4, builtinTheory
	if c := mustRun(t, o).Cells[0]; c.Games != 4 || c.Settings["theory"] != theory.EarlierHash || c.Theory.SenteValue != 762 {
		t.Errorf("%d games follow %v", c.Games, c.Settings)
	}
}
