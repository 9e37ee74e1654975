package sample

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func replayed(t *testing.T, moves string, g dataset.Game) *sequence {
	t.Helper()
	start := rules.Start(rules.Standard)
	g.Start = start.SFEN()
	for text := range strings.FieldsSeq(moves) {
		m, err := rules.ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		g.Moves = append(g.Moves, m)
	}
	g.Scores = append(g.Scores, make([]int16, len(g.Moves)-len(g.Scores))...)
	r := replayer{seen: map[uint64]bool{}}
	key, err := r.keyOf(&g)
	if err = errors.Join(err, r.replay(&g, key)); err != nil {
		t.Fatal(err)
	}
	return &r.sequence
}

func TestFilters(t *testing.T) {
	r := replayed(t, "1g1f 1c1d 1f1e 1d1e 9g9f 9c9d 5g5f 5e4e", dataset.Game{
		RandomPlies: 1, Result: rules.Draw, Termination: rules.MaxPlies,
		Scores: []int16{0, 0, dataset.NoScore, 0, -31990},
	})
	strict := Config{SkipPlies: 2, SkipChecks: true, SkipCaptures: true, SkipMates: true}
	for config, want := range map[Config][]Reason{
		{}:     {Opening, kept, Unlabelled, kept, kept, kept, kept, Check},
		strict: {Opening, Opening, Unlabelled, Capture, Mate, kept, Check, Check},
	} {
		for ply := range want {
			if got := config.skipReason(&r.rows[ply]); got != want[ply] {
				t.Errorf("%+v: ply %d has the reason %d, want %d", config, ply, got, want[ply])
			}
		}
	}
}

func TestALoopCountsOnce(t *testing.T) {
	r := replayed(t, strings.Repeat("2h3h 8b7b 3h2h 7b8b ", 3), dataset.Game{Result: rules.Draw, Termination: rules.Repetition})
	for ply, at := range r.rows {
		if at.excluded != (ply >= 4) {
			t.Errorf("ply %d: excluded = %v", ply, at.excluded)
		}
	}
}

func TestTargets(t *testing.T) {
	// The first score is a chance of ¾, and the second of ½.
	scores, scale := []int16{100, 0, dataset.NoScore}, 100/math.Log(3)
	for _, c := range []struct {
		how              rules.Termination
		blend, lookahead float64
		want             []float64
	}{
		{rules.Resignation, 0, 0, []float64{0.75, 0.5, 0}},
		{rules.Resignation, 1, 0, []float64{0, 1, 0}},
		{rules.Resignation, 0.2, 0, []float64{0.6, 0.6, 0}},
		{rules.Resignation, 0, 0.4, []float64{0.65, 0.5, 0}},
		{rules.MaxPlies, 1, 0, []float64{0.75, 0.5}},
		{rules.Timeout, 1, 0, []float64{0.75, 0.5}},
	} {
		r := replayed(t, "1g1f 1c1d 9g9f", dataset.Game{Result: rules.GoteWins, Termination: c.how, Scores: scores})
		config := Config{Blend: c.blend, Lookahead: c.lookahead, ScoreScale: scale}
		got := config.targets(nil, r)
		for i, want := range c.want {
			if math.Abs(float64(got[i])-want) > 1e-6 {
				t.Errorf("%+v: targets = %v", c, got)
			}
		}
	}
}

func TestLookaheadFadesOverMissingPlies(t *testing.T) {
	// The chances are ½ at ply 0, and ¾ at plies 2 and 5, where the other player is to move.
	r := replayed(t, "1g1f 1c1d 9g9f 9c9d 2g2f 8c8d", dataset.Game{Termination: rules.MaxPlies, Scores: []int16{0, 0, 100, 0, 0, 100}})
	r.rows = []row{r.rows[0], r.rows[2], r.rows[5]}
	config := Config{Lookahead: 0.5, ScoreScale: 100 / math.Log(3)}
	second := 0.75 + (0.25-0.75)/8
	for i, want := range []float64{0.5 + (second-0.5)/4, second, 0.75} {
		if got := config.targets(nil, r)[i]; math.Abs(float64(got)-want) > 1e-6 {
			t.Errorf("target %d = %v, want %v", i, got, want)
		}
	}
}

func TestOnlyTheMovesDecideTheSplit(t *testing.T) {
	key := func(moves string, index int) uint64 { return replayed(t, moves, dataset.Game{Index: index}).key }
	if key("1g1f 1c1d", 0) != key("1g1f 1c1d", 7) || key("1g1f 1c1d", 0) == key("1g1f 9c9d", 0) {
		t.Error("identical games must have one key, and others another")
	}
}
