package analysis

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// pooledCell has a replica of 100 games for each number of Sente's wins.
func pooledCell(t *testing.T, seed uint64, wins ...int) Cell {
	t.Helper()
	var replicas []Replica
	for i, won := range wins {
		games := testgames.Random(100, seed+uint64(i), rules.Standard)
		for j := range games {
			g := &games[j]
			g.Moves, g.Result, g.Termination = g.Moves[:min(len(g.Moves), 6)], rules.GoteWins, rules.Checkmate
			if j < won {
				g.Result = rules.SenteWins
			}
		}
		played := &Collection{Conditions: Conditions{Start: "startpos", Weights: []dataset.Weights{{Hash: fmt.Sprint(i)}}}, Games: games}
		r, err := NewReplica(t.Context(), i+1, played, stats.Counts{}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		replicas = append(replicas, r)
	}
	c, err := Pool(t.Context(), replicas, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheReplicaIsTheUnit(t *testing.T) {
	a, b := pooledCell(t, 10, 40, 50, 70, 80), pooledCell(t, 20, 30, 40, 60, 70)
	const half = 3.182446 * 0.182574 / 2 // Student's quantile, the scores' deviation and the root of four
	for _, e := range []stats.Estimate{a.SenteScore, a.Figures[SenteScore], a.SenteWinRate} {
		if e.Value != 0.6 || !(math.Abs(e.Margin()-half) < 1e-5) {
			t.Errorf("got %+v, want 0.6 ± %v", e, half)
		}
	}
	if a.Evidence != OfGames {
		t.Errorf("replicas without theories are evidence of %s", a.Evidence)
	}
	// Every replica differs by ten points, so only the games' luck is left.
	if d := a.Minus(b, "rules"); !d.SenteScore.Excludes(0) || d.SenteScore.Margin() < 0.06 || !d.SenteElo.Excludes(0) {
		t.Errorf("the paired difference is %+v", d)
	}
	if d := a.Minus(pooledCell(t, 20, 70, 60, 40, 30), "rules"); d.SenteScore.Margin() < 0.5 || d.SenteElo.Excludes(0) {
		t.Errorf("with the replicas' order reversed, the difference is %+v", d)
	}
}

// An estimate that is added to Summary must be widened too.
func TestReplicasWidenEveryEstimate(t *testing.T) {
	s, visited := pooledCell(t, 1, 50).Summary, map[*stats.Estimate]bool{}
	s.eachEstimate(s, func(_ string, e *stats.Estimate, _, _ float64) { visited[e] = true })
	apart := []string{"SenteElo", "EffectiveLines", "FirstMoves", "Traps", "Replicas"} // derived, or by line
	var walk func(path string, v reflect.Value)
	walk = func(path string, v reflect.Value) {
		switch e, is := v.Addr().Interface().(*stats.Estimate); {
		case is && !visited[e]:
			t.Errorf("%s is not widened", path)
		case v.Kind() == reflect.Slice && v.Len() > 0:
			walk(path, v.Index(0))
		case v.Kind() == reflect.Struct:
			for field, value := range v.Fields() {
				if field.IsExported() && !slices.Contains(apart, field.Name) {
					walk(path+"."+field.Name, value)
				}
			}
		}
	}
	walk("Summary", reflect.ValueOf(s).Elem())
}

func TestOneForcedWinDoesNotOutweighTheRest(t *testing.T) {
	if v := MeanValue([]int{0, 0, 0, 31000}); v.Value != 1022 || !(v.Low < 0) {
		t.Errorf("got %+v", v)
	}
}
