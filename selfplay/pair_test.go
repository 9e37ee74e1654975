package selfplay

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

func quickMatch(change func(*Setup, []Player)) *Job {
	p := Player{Weights: must(eval.Load("material")), Limits: Limits{Nodes: 50}}
	setup, players := Setup{Seed: new(uint64(5)), MaxPlies: 60, Opening: Opening{Plies: 2}}, []Player{p, p}
	change(&setup, players)
	return must(NewJob(setup, players...))
}

func TestAWorkerDrawsNoOpeningThatItIsGiven(t *testing.T) {
	coordinator, r := quickMatch(func(*Setup, []Player) {}), dataset.Range{First: 41, Count: 4}
	openings := must(coordinator.openings(t.Context(), r))
	worker := onAWorker(coordinator)
	play := must((&playroom{job: worker}).start())
	got, want := must(play(t.Context(), gamesTask{Range: r, Openings: string(openings)})).Games, playRange(coordinator, r)
	if !reflect.DeepEqual(got, want) || worker.paired.draws != 0 {
		t.Errorf("the worker drew %d openings, or played other games", worker.paired.draws)
	}
	for _, bad := range []string{"startpos\n", "startpos\nstartpos\nstartpos moves 7g7g\n"} {
		if _, err := worker.withOpenings(r, []byte(bad)); err == nil {
			t.Errorf("%q passed for the openings of three pairs", bad)
		}
	}
}

func TestOpeningsAreTheSameHoweverTheyAreAskedFor(t *testing.T) {
	const pairs = 25
	atOnce, singly := quickMatch(func(*Setup, []Player) {}), quickMatch(func(*Setup, []Player) {})
	must(atOnce.playable(t.Context(), 2*pairs))
	for pair := range pairs {
		if a, b := must(atOnce.pairOpening(t.Context(), pair)), must(singly.pairOpening(t.Context(), pair)); a.String() != b.String() {
			t.Fatalf("pair %d opens %v or %v", pair, a, b)
		}
	}
	if atOnce.paired.draws == pairs {
		t.Error("no draw repeated a position, so the order was not tested")
	}
}

func TestPlayPairMirrorsWhenTheParametersAreSwapped(t *testing.T) {
	job := quickMatch(func(s *Setup, players []Player) { s.MaxPlies, s.Opening.Plies = 200, 6 })
	var other engine.Params
	must(0, other.Set("futility_margin", 0))
	level := 0
	for pair := range 8 {
		a, b := must(job.PlayPair(t.Context(), pair, other, engine.Params{})), must(job.PlayPair(t.Context(), pair, engine.Params{}, other))
		if a+b != 4 {
			t.Errorf("pair %d gave %d and %d half points", pair, a, b)
		}
		if a == 2 {
			level++
		}
	}
	if level == 8 {
		t.Error("the parameters changed no result")
	}
}

func TestOnlyThePlayerWithATheoryFollowsIt(t *testing.T) {
	builtin := must(theory.Builtin())
	job := onAWorker(quickMatch(func(s *Setup, players []Player) {
		s.Vary, s.Opening.Plies, s.MaxPlies = true, None, 2
		players[0].Theory = builtin
	}))
	games := playRange(job, dataset.Range{Count: 2})
	best, _ := builtin.Choose(builtin.Start(), 0, 0)
	searched := fmt.Sprint(games[0].Scores[0] != dataset.NoScore, games[0].Scores[1] != dataset.NoScore, games[1].Scores[0] != dataset.NoScore)
	if games[0].Moves[0] != best.Move || searched != "false true true" {
		t.Errorf("the theory's move is %v, and the games are %+v", best.Move, games)
	}
	if folder := quickMatch(func(s *Setup, players []Player) { players[0].Theory = smallTheory(t, "") }); folder.Portable() {
		t.Error("workers would play without the theory's folder")
	}
}
