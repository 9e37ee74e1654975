package spsa

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/engine/params"
	"github.com/onekingshogi/oneking/selfplay/work"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Fishtest has c_k = c/k^γ and a_k = a/(A+k)^α, with c = c_end·N^γ and
// a = r_end·c_end²·(A+N)^α. A net win moves a value by a_k/c_k.
func TestScheduleIsFishtests(t *testing.T) {
	const n, cEnd, rEnd = 20_000.0, 30.0, 0.002
	for _, k := range []float64{1, 777, n} {
		c := cEnd * math.Pow(n, 0.101) / math.Pow(k, 0.101)
		a := rEnd * cEnd * cEnd * math.Pow(0.1*n+n, 0.602) / math.Pow(0.1*n+k, 0.602)
		if perturbation, move := schedule(int(k)-1, n, rEnd); math.Abs(cEnd*perturbation/c-1) > 1e-9 || math.Abs(cEnd*move/(a/c)-1) > 1e-9 {
			t.Errorf("pair %v: got %v and %v, want %v and %v", k, cEnd*perturbation, cEnd*move, c, a/c)
		}
	}
}

// simulate walks with games whose odds follow from elo.
func simulate(seed uint64, pairs int, start engine.Params, elo func(engine.Params) float64) *walk {
	o := Options{Pairs: pairs, Params: start}
	o.fillDefaults()
	w, rng := newWalk(seed, pairs, o.Rate, start, must(o.parameters())), rand.New(rand.NewPCG(seed, 0))
	for pair := range pairs {
		sides, net := w.players(pair), -2
		for range 2 {
			if rng.Float64() < 1/(1+math.Pow(10, (elo(sides[1])-elo(sides[0]))/400)) {
				net += 2
			}
		}
		w.update(net)
	}
	return w
}

func TestTheWalkFindsAnOptimum(t *testing.T) {
	var start engine.Params
	must(0, start.Set("lmr_base", 600))
	w := simulate(1, 3000, start, func(p engine.Params) float64 { return -math.Pow(float64(p.Get("lmr_base")-300)/30, 2) })
	for _, p := range w.tuned {
		if p.Name == "lmr_base" && (math.Abs(float64(p.Value-300)) > 75 || !p.Moved()) {
			t.Errorf("lmr_base went from 600 to %d, want about 300", p.Value)
		}
	}
}

func TestOneIdleParameterInTwentyMovesBeyondChance(t *testing.T) {
	moved, all := 0, 0
	for seed := range uint64(40) {
		for _, p := range simulate(seed, 100, engine.Params{}, func(engine.Params) float64 { return 0 }).tuned {
			if all++; p.Moved() {
				moved++
			}
		}
	}
	if share := float64(moved) / float64(all); share < 0.025 || share > 0.07 {
		t.Errorf("%d of %d moved", moved, all)
	}
}

func TestWorkersAndInterruptionsChangeNothing(t *testing.T) {
	quick := func(workers int) Options {
		return Options{
			Out: filepath.Join(t.TempDir(), "run"), Pairs: 16, Lag: 4, Setup: selfplay.Setup{Seed: new(uint64(1)), Opening: selfplay.Opening{Policy: selfplay.Random}}, Host: work.Host{Runner: work.Local{Workers: workers}},
			Weights: must(eval.Load("material")), Limits: selfplay.Limits{Nodes: 50},
		}
	}
	want := must(Run(t.Context(), quick(1)))
	values := must(params.Load(want.File))
	for _, p := range want.Parameters {
		if values.Get(p.Name) != p.Value || values == (engine.Params{}) {
			t.Fatalf("the file has %v, and the result %+v", values, p)
		}
	}

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	o := quick(3)
	o.OnStep = func(p progress.Step) {
		if p.Done >= 5 {
			interrupt()
		}
	}
	partial, err := Run(ctx, o)
	if !errors.Is(err, context.Canceled) || partial.Pairs >= o.Pairs || filepath.Base(partial.File) != partialName {
		t.Fatalf("the interrupted run gave %+v, %v", partial, err)
	}
	o.Seed = nil
	got := must(Run(t.Context(), o))
	if got.File = want.File; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
