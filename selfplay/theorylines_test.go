package selfplay

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

func smallTheory(t *testing.T, start string) *theory.Theory {
	t.Helper()
	grown, _, err := theory.Grow(t.Context(), theory.Options{
		Out: filepath.Join(t.TempDir(), "t"), Start: start, Weights: must(eval.Load("linear")), Nodes: 300, Positions: 50,
	})
	if err != nil {
		t.Fatal(err)
	}
	return grown
}

func TestGamesTakeATheorysLinesInTurnAndDiffer(t *testing.T) {
	small := smallTheory(t, "startpos moves 2g2f")
	gamesOn := map[string]int{}
	for _, line := range small.Lines(40) {
		gamesOn[fmt.Sprint(append(small.Start().Moves(), line...))] = 0
	}
	o := quick(t, 2*len(gamesOn))
	o.Opening = Opening{Policy: small.Name(), Margin: 40}
	_, games := played(t, o)
	distinct := map[string]bool{}
	for _, g := range games {
		gamesOn[fmt.Sprint(g.Moves[:g.OpeningPlies])]++
		distinct[fmt.Sprint(g.Moves)] = true
	}
	for line, n := range gamesOn {
		if n != 2 {
			t.Errorf("%s was played %d times", line, n)
		}
	}
	if len(distinct) <= len(gamesOn) {
		t.Errorf("%d distinct games on %d lines", len(distinct), len(gamesOn))
	}
	spec := must(dataset.Open(o.Out)).Spec()
	if spec.Opening != Theory || spec.Start != "startpos moves 2g2f" || spec.Settings["theory"] != small.Hash() ||
		spec.Settings["theory-lines"] != strconv.Itoa(len(gamesOn)) || spec.Settings["margin"] != "40" {
		t.Errorf("spec %+v", spec)
	}
	o.Out, o.Workers = o.Out+"2", 1
	if _, again := played(t, o); !reflect.DeepEqual(again, games) {
		t.Error("one worker played other games")
	}
}

func TestAMatchOnATheoryPairsItsLinesOnAnyMachine(t *testing.T) {
	t.Chdir(t.TempDir()) // the package has a folder named theory
	player := Player{Weights: must(eval.Load("material")), Limits: Limits{Nodes: 50}}
	job := must(NewJob(Setup{Seed: new(uint64(3)), Start: "startpos moves 7g7f", Opening: Opening{Policy: "Theory"}}, player, player))
	remote := onAWorker(job)
	if remote.Spec().ID() != job.Spec().ID() || job.Spec().Settings["margin"] != "200" {
		t.Errorf("here %+v, there %+v", job.Spec(), remote.Spec())
	}
	if n := must(job.playable(t.Context(), 1_000_000)); n != 1_000_000 {
		t.Errorf("the lines ran out after %d games", n)
	}
	line := func(j *Job, game int) []rules.Move { return must(j.startOnLine(game)).game.Moves() }
	if !slices.Equal(line(job, 0), line(remote, 1)) || !slices.Equal(line(job, 0), line(job, 2*job.lines())) ||
		slices.Equal(line(job, 0), line(job, 2)) || line(job, 0)[0].String() != "7g7f" {
		t.Errorf("the first lines are %v, %v and %v", line(job, 0), line(remote, 1), line(job, 2))
	}
}

func TestVariedLimitsLieBetweenHalfAndTwice(t *testing.T) {
	rng, drawn := newRandomSource(1, 1), make([]int64, 2001)
	for i := range drawn {
		drawn[i] = rng.limits(engine.Limits{Nodes: 1000}).Nodes
	}
	slices.Sort(drawn)
	if least, median, most := drawn[0], drawn[1000], drawn[2000]; least < 500 || least > 510 || median < 900 || median > 1100 || most < 1990 || most > 2000 {
		t.Errorf("from %d through %d to %d", least, median, most)
	}
}

func TestATheoryThatDoesNotFitIsRefused(t *testing.T) {
	t.Chdir(t.TempDir()) // the package has a folder named theory
	for words, setup := range map[string]Setup{
		"theory grow --rules ko":     {Rules: rules.Ko},
		"whole openings":             {Opening: Opening{Plies: 4}},
		"does not have that":         {Start: "4r4/9/9/9/4K4/9/9/9/5R3 b - 1"},
		"max-plies is 2, and a line": {MaxPlies: 2},
		"is not a theory":            {Opening: Opening{Policy: t.TempDir()}},
	} {
		if setup.Opening.Policy == "" {
			setup.Opening.Policy = Theory
		}
		if _, err := NewJob(setup, Player{Limits: Limits{Nodes: 1}}); !input.IsBad(err) || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
