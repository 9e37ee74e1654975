package tuning_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning"
)

var models = []string{tuning.Linear, tuning.Network}

// meanError compares two evaluations on games that no fit has seen.
func meanError(a, b *eval.Weights) float64 {
	total, n := 0.0, 0.0
	for i := range 20 {
		game := rules.NewGame(rules.Start(rules.Standard))
		for _, m := range randomGame(rules.Standard, a, 1_000_000+i).Moves {
			if p := game.Position(); !p.InCheck() {
				total, n = total+math.Abs(float64(a.Evaluate(p)-b.Evaluate(p))), n+1
			}
			must(0, game.Play(m))
		}
	}
	return total / n
}

func TestFitsRecoverAPlantedEvaluation(t *testing.T) {
	if testing.Short() {
		t.Skip("fits to convergence")
	}
	planted := teacher()
	data := randomGames(t, rules.Standard, planted, 800, 100)
	before := meanError(planted, must(eval.Load("material")))
	for model, share := range map[string]float64{tuning.Linear: 0.04, tuning.Network: 0.4} {
		o := byScores(model, data)
		o.Iterations, o.Regularisation, o.Epochs, o.BatchSize, o.LearningRate = 100, 0.01, 4, 512, 0.004
		r := must(tuning.Fit(t.Context(), o))
		if after := meanError(planted, r.Weights); after > share*before {
			t.Errorf("%s is %.1f from the planted evaluation; material is %.1f from it", model, after, before)
		}
		if *r.After.Validation >= *r.Before.Validation || r.Quantisation == 0 || math.Abs(r.Quantisation) > 0.001 {
			t.Errorf("%s: validation loss %v to %v, quantisation %v", model, *r.Before.Validation, *r.After.Validation, r.Quantisation)
		}
	}
}

func TestWorkersDoNotChangeTheFit(t *testing.T) {
	data := randomGames(t, rules.Standard, teacher(), 700, 90)
	for _, model := range models {
		o := byScores(model, data)
		o.Workers, o.ScoreScale, o.Blend, o.BatchSize, o.Buffer, o.Epochs = 1, 0, new(0.3), 4096, 15000, 1
		one := must(tuning.Fit(t.Context(), o))
		o.Workers = 5
		five := must(tuning.Fit(t.Context(), o))
		if one.Hash != five.Hash || !reflect.DeepEqual(one.Curve, five.Curve) {
			t.Errorf("%s differs between one worker and five", model)
		}
	}
}

func TestANetworkThatOnlyGetsWorseIsNotKept(t *testing.T) {
	// The start already fits these scores exactly, so any step is a step back.
	start := must(eval.Load("nnue"))
	o, notices := byScores(tuning.Network, randomGames(t, rules.Standard, start, 30, 30)), ""
	o.Start, o.LearningRate, o.BatchSize = start, 0.01, 256
	o.OnWarning = func(text string) { notices += text }
	if r := must(tuning.Fit(t.Context(), o)); r.Hash != start.Hash() || !r.KeptStart || r.After.Step != 0 || !strings.Contains(notices, "starting weights (nnue) are kept") {
		t.Errorf("kept epoch %d, with the notices %q", r.After.Step, notices)
	}
	o.Patience = 0
	if r := must(tuning.Fit(t.Context(), o)); r.Hash == start.Hash() || r.After.Step != o.Epochs {
		t.Errorf("without patience, kept epoch %d", r.After.Step)
	}
}

func TestGamesGivenTwiceCountOnce(t *testing.T) {
	short, long := randomGames(t, rules.Standard, teacher(), 25, 10), randomGames(t, rules.Standard, teacher(), 40, 16)
	want := must(tuning.Fit(t.Context(), byScores(tuning.Linear, long))).Positions
	for _, data := range [][]string{{long, long}, {short, long}, {long, short}} {
		if got := must(tuning.Fit(t.Context(), byScores(tuning.Linear, data...))).Positions; got != want {
			t.Errorf("positions = %+v, want %+v", got, want)
		}
	}
}

func TestFailuresWriteNoWeights(t *testing.T) {
	data, ko := randomGames(t, rules.Standard, teacher(), 30, 10), randomGames(t, rules.Ko, teacher(), 2, 10)
	for _, c := range []struct {
		want   string
		bad    bool
		change func(*tuning.Options)
	}{
		{"never pooled", true, func(o *tuning.Options) { o.Data = append(o.Data, ko) }},
		{"asked for ko", true, func(o *tuning.Options) { o.Rules = new(rules.Ko) }},
		{"leave no positions", true, func(o *tuning.Options) { o.SkipPlies = 500 }},
		{"tune.blend is NaN", true, func(o *tuning.Options) { o.Blend = new(math.NaN()) }},
		{"not a dataset", true, func(o *tuning.Options) { o.Data = []string{t.TempDir()} }},
		{"diverged", false, func(o *tuning.Options) { o.Model, o.LearningRate, o.BatchSize = tuning.Network, 50, 256 }},
	} {
		o := byScores(tuning.Linear, data)
		o.Out = filepath.Join(t.TempDir(), "new.weights")
		c.change(&o)
		_, err := tuning.Fit(t.Context(), o)
		if err == nil || !strings.Contains(err.Error(), c.want) || input.IsBad(err) != c.bad {
			t.Errorf("error = %v, want %q", err, c.want)
		}
		if left := must(os.ReadDir(filepath.Dir(o.Out))); len(left) > 0 {
			t.Errorf("%q left %v", c.want, left)
		}
	}
}

// interrupt runs a fit until the given share of its training is done.
func interrupt(t *testing.T, o tuning.Options, share float64) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o.OnStep = func(p progress.Step) {
		if p.Label == "fitting" && float64(p.Done) >= share*float64(p.Total) {
			stop()
		}
	}
	if _, err := tuning.Fit(ctx, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("error = %v, want an interruption", err)
	}
}

func TestNetworkResumesToTheSameWeights(t *testing.T) {
	o := byScores(tuning.Network, randomGames(t, rules.Standard, teacher(), 60, 10))
	o.BatchSize, o.Buffer, o.Force, o.Width = 256, 1000, true, 80
	want := must(tuning.Fit(t.Context(), o))
	o.Out = filepath.Join(t.TempDir(), "net")
	checkpoint, notices := o.Out+".checkpoint", ""
	o.OnWarning = func(text string) { notices += text + "\n" }
	finish := func(notice string) {
		t.Helper()
		got := must(tuning.Fit(t.Context(), o))
		if must(eval.Load(o.Out)).Hash() != want.Hash || !reflect.DeepEqual(got.Curve, want.Curve) {
			t.Errorf("the fit differs from an undisturbed one after %q", notices)
		}
		if _, err := os.Stat(checkpoint); err == nil || !strings.Contains(notices, notice) {
			t.Errorf("want no checkpoint left, and %q in %q", notice, notices)
		}
	}

	for _, share := range []float64{0.2, 0.5, 0.8} {
		interrupt(t, o, share)
	}
	other := o
	other.Epochs = 3
	if _, err := tuning.Fit(t.Context(), other); !input.IsBad(err) || !strings.Contains(err.Error(), "tune.epochs is 2 there, 3 now") {
		t.Errorf("resuming with other settings: %v", err)
	}
	finish("in epoch 2 of 2")

	interrupt(t, o, 0.6)
	must(0, os.Truncate(checkpoint, 1<<20))
	finish("is damaged")
}

func BenchmarkFit(b *testing.B) {
	data := randomGames(b, rules.Standard, teacher(), 5000, 250)
	for _, model := range models {
		b.Run(model, func(b *testing.B) {
			o := byScores(model, data)
			o.Iterations, o.Epochs, o.BatchSize, o.Patience = 100, 4, 4096, 0
			visits := 0
			for b.Loop() {
				r := must(tuning.Fit(b.Context(), o))
				visits += r.Positions.Training * (len(r.Curve) - 1)
			}
			b.ReportMetric(float64(visits)/b.Elapsed().Seconds(), "positions/s")
		})
	}
}
