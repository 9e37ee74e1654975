package tournament

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/work"
)

func quick(t *testing.T) Options {
	entrant := func(name string, nodes int64) Entrant {
		return Entrant{name, selfplay.Player{Weights: must(eval.Load("material")), Limits: selfplay.Limits{Nodes: nodes}}}
	}
	return Options{
		Players: []Entrant{entrant("middle", 30), entrant("weak", 3), entrant("strong", 150)},
		Pairs:   6, Setup: selfplay.Setup{Seed: new(uint64(1)), Opening: selfplay.Opening{Policy: selfplay.Random}, MaxPlies: 120}, Out: filepath.Join(t.TempDir(), "t"), Host: work.Host{Workers: 1},
	}
}

func TestAnInterruptedTournamentResumesToTheSameResult(t *testing.T) {
	want := must(Run(t.Context(), quick(t)))
	if !reflect.DeepEqual(want.Ranking(), []int{2, 0, 1}) || want.Games != 36 || want.Openings != 6 {
		t.Errorf("got %+v", want)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	o := quick(t)
	o.OnStep = func(p progress.Step) {
		if p.Done == 3 {
			interrupt()
		}
	}
	partial, err := Run(ctx, o)
	if !errors.Is(err, context.Canceled) || !strings.Contains(strings.Join(partial.Notes, " "), "No games connect strong with middle") {
		t.Errorf("the interrupted tournament gave %+v, %v", partial, err)
	}
	o.Seed, o.Workers = nil, 3
	if got := must(Run(t.Context(), o)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}

	// Another first player moves the ratings together, and needs no new game.
	o.Players[0], o.Players[2] = o.Players[2], o.Players[0]
	got := must(Run(t.Context(), o))
	if datasets := must(filepath.Glob(filepath.Join(o.Out, "games", "*"))); len(datasets) != 3 || got.Players[0].Wins != want.Players[2].Wins {
		t.Errorf("in another order the datasets are %v, and the result %+v", datasets, got)
	}
}
