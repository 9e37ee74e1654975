package loop_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/selfplay/work"
	"github.com/onekingshogi/oneking/selfplay/work/worktest"
	"github.com/onekingshogi/oneking/tuning"
	"github.com/onekingshogi/oneking/tuning/loop"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func small(dir string, generations int) loop.Options {
	player := selfplay.Player{Limits: selfplay.Limits{Nodes: 30}}
	o := loop.Options{
		Out: dir, Generations: generations, Window: 2, Tune: tuning.DefaultSettings(),
		Selfplay: selfplay.Options{Games: 20, Nodes: 30, Setup: selfplay.Setup{Seed: new(uint64(1)), Opening: selfplay.Opening{Policy: selfplay.Random}}},
		Match:    match.Options{A: player, B: player, Pairs: 5},
	}
	o.Tune.Iterations, o.Tune.Epochs, o.Tune.BatchSize = 4, 1, 512
	return o
}

func run(ctx context.Context, o loop.Options) (loop.Result, error) {
	l, err := loop.Open(o)
	if err != nil {
		return loop.Result{}, err
	}
	r, err := l.Run(ctx)
	return r, errors.Join(err, l.Close())
}

// outline is all of a result that must not depend on how the run was cut up.
func outline(r loop.Result) string {
	text := r.Best.Hash()
	if r.GainMatch != nil {
		text += fmt.Sprint(r.GainMatch.Pairs)
	}
	for _, g := range r.Generations {
		text += fmt.Sprintln("", g.Number, g.Fit.Hash, g.Match.Pairs, g.Promoted)
	}
	return text
}

// counting returns a runner that adds the games it plays to a count.
func counting(games *int) worktest.Remote {
	return worktest.Remote{Result: func(t work.Task, output []byte) []byte {
		*games += t.Games
		return output
	}}
}

// read counts the positions that a generation's fit was given.
func read(g loop.Generation) int {
	n := g.Fit.Positions
	return n.Training + n.Validation + n.Opening + n.Checks + n.Captures + n.Unlabelled
}

func TestGenerationsFollowOneAnother(t *testing.T) {
	o, played := small(t.TempDir(), 4), 0
	o.NetworkFrom, o.NetworkGames, o.NetworkWindow, o.Selfplay.Runner = 3, 30, 3, counting(&played)
	r := must(run(t.Context(), o))
	best, positions := must(eval.Load("material")).Hash(), []int{0}
	for i, g := range r.Generations {
		data := must(dataset.Open(filepath.Join(o.Out, fmt.Sprintf("gen-%03d", i+1), "data")))
		positions = append(positions, positions[i]+data.Positions())
		before := []int{0, 0, 0, 1}[i] // generations before the window
		if seen := read(g); seen != positions[i+1]-positions[before] {
			t.Errorf("generation %d read %d positions, want those after generation %d, of the running totals %v", g.Number, seen, before, positions)
		}
		if data.Spec().Weights[0].Hash != best || g.Promoted != (g.Match.Score > 0.5) {
			t.Errorf("generation %d was not played by the best, or promoted=%v at a score of %v", g.Number, g.Promoted, g.Match.Score)
		}
		if g.Promoted {
			best = g.Fit.Hash
		}
	}
	if must(eval.Load(filepath.Join(o.Out, loop.BestName))).Hash() != best {
		t.Error("best.weights is not the last to be promoted")
	}
	g := r.Generations
	if g[1].Fit.Model != tuning.Linear || g[2].Fit.Start != "random" || g[3].Fit.Start != "gen-003/candidate.weights" {
		t.Errorf("fits: %s, then from %s, then from %s", g[1].Fit.Model, g[2].Fit.Start, g[3].Fit.Start)
	}
	if played != 100+4*10+10 { // self-play, the promotions and the gain
		t.Errorf("the runner played %v", played)
	}
}

func TestAnUndecidedTestPromotesNothing(t *testing.T) {
	o := small(t.TempDir(), 3)
	o.Match.SPRT = &match.SPRT{NElo1: 5}
	for _, g := range must(run(t.Context(), o)).Generations {
		if g.Promoted || g.Match.Verdict != match.Inconclusive {
			t.Errorf("generation %d: promoted=%v, %s", g.Number, g.Promoted, g.Match.Verdict)
		}
	}
}

func TestARunResumesAtEveryStageAndExtends(t *testing.T) {
	o := small(t.TempDir(), 2)
	o.NetworkFrom = 2
	want := outline(must(run(t.Context(), o)))

	o = small(t.TempDir(), 1)
	for _, at := range []string{"1 self-play", "1 fitting", "1 match", "2 self-play", "2 reading", "2 fitting", "2 checking", "2 match"} {
		if at[0] == '2' {
			o.Generations, o.NetworkFrom = 2, 2
		}
		ctx, stop := context.WithCancel(t.Context())
		o.Selfplay.OnStep = func(p progress.Step) {
			if p.Label == "generation "+strings.Replace(at, " ", ", ", 1) && (p.Done > 0 || p.Unit == "shards") {
				stop()
			}
		}
		// A stage may finish the few games that were under way.
		if _, err := run(ctx, o); ctx.Err() == nil || err != nil && !errors.Is(err, context.Canceled) {
			t.Fatalf("stopping at %s: %v", at, err)
		}
		stop()
		o.Selfplay.Seed, o.Selfplay.Workers = nil, o.Selfplay.Workers+1
	}
	o.Generations, o.Selfplay.OnStep = 2, nil
	if got := outline(must(run(t.Context(), o))); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	o.Generations = 1
	if got := outline(must(run(t.Context(), o))); got != want {
		t.Errorf("fewer generations gave %s\nwant %s", got, want)
	}
}

func TestDamageIsMendedAndTold(t *testing.T) {
	o := small(t.TempDir(), 2)
	want := outline(must(run(t.Context(), o)))
	for _, name := range []string{"generation.json", "candidate.weights", "data/positions/000000.arrow"} {
		path, notes := filepath.Join(o.Out, "gen-001", name), ""
		data := must(os.ReadFile(path))
		data[len(data)/2+bytes.IndexAny(data[len(data)/2:], "12345678")] = '9'
		must(0, os.WriteFile(path, data, 0o666))
		if name == "generation.json" {
			must(0, os.Remove(store.SparePath(path)))
		}
		o.Selfplay.OnWarning = func(text string) { notes += text }
		if got := outline(must(run(t.Context(), o))); got != want || !strings.Contains(notes, filepath.Base(name)) {
			t.Errorf("after damage to %s: notes %q, got %s\nwant %s", name, notes, got, want)
		}
	}
	if kept := must(filepath.Glob(filepath.Join(o.Out, "gen-001", "*-damaged.*"))); len(kept) != 2 {
		t.Errorf("the changed record and candidate were not both kept: %v", kept)
	}
}

func TestDeletedGamesArePlayedOnlyIfNeeded(t *testing.T) {
	o := small(t.TempDir(), 2)
	must(run(t.Context(), o))
	must(0, os.RemoveAll(filepath.Join(o.Out, "gen-001", "data")))
	must(0, os.RemoveAll(filepath.Join(o.Out, "gen-002", "data")))
	played := 0
	o.Generations, o.Selfplay.Runner = 3, counting(&played)
	r := must(run(t.Context(), o))
	matches := 10
	if r.Generations[2].Promoted {
		matches += 10 // the gain is measured again
	}
	if played != 40+matches {
		t.Errorf("played %v, want the games of generations 2 and 3", played)
	}
}

func TestKeptGamesStayInTheWindow(t *testing.T) {
	o := small(t.TempDir(), 4)
	o.Window, o.KeepFrom = 1, 2
	positions := []int{0}
	for i, g := range must(run(t.Context(), o)).Generations {
		data := must(dataset.Open(filepath.Join(o.Out, fmt.Sprintf("gen-%03d", i+1), "data")))
		positions = append(positions, positions[i]+data.Positions())
		if got, want := read(g), positions[i+1]-positions[min(i, 1)]; got != want {
			t.Errorf("generation %d read %d positions, want %d", g.Number, got, want)
		}
	}
	o.KeepFrom = 3
	if _, err := loop.Open(o); !input.IsBad(err) || !strings.Contains(err.Error(), "run.window is 2 there, 1 now") {
		t.Errorf("a change to finished fits gave the error %v", err)
	}
}

func TestOtherSettingsAreRefused(t *testing.T) {
	dir := t.TempDir()
	must(run(t.Context(), small(dir, 2)))
	for want, change := range map[string]func(*loop.Options){
		"selfplay.nodes is 30 there, 31 now":   func(o *loop.Options) { o.Selfplay.Nodes++ },
		"selfplay.games is 20 there, 21 now":   func(o *loop.Options) { o.Selfplay.Games++ },
		"seed is 1 there, 2 now":               func(o *loop.Options) { *o.Selfplay.Seed++ },
		"rules is standard there, ko now":      func(o *loop.Options) { o.Selfplay.Rules = rules.Ko },
		"tune.model is linear there, nnue now": func(o *loop.Options) { o.NetworkFrom = 2 },
		"run.window is 2 there, 1 now":         func(o *loop.Options) { o.Window = 1 },
		"match.sprt is not set there, 0,9 now": func(o *loop.Options) { o.Match.SPRT = &match.SPRT{NElo1: 9} },
		"equal limits":                         func(o *loop.Options) { o.Match.A.Limits.Nodes++ },
		"weights is ": func(o *loop.Options) {
			o.Selfplay.Weights = must(eval.Load(filepath.Join(dir, "gen-001", "candidate.weights")))
		},
	} {
		o := small(dir, 2)
		change(&o)
		if _, err := loop.Open(o); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
	first := must(loop.Open(small(dir, 2)))
	if _, err := loop.Open(small(dir, 2)); err == nil {
		t.Error("a second writer got in")
	}
	must(0, first.Close())
}

func TestASpentBudgetKeepsWhatIsDone(t *testing.T) {
	o := small(t.TempDir(), 1)
	want := outline(must(run(t.Context(), o)))
	o.Generations, o.Budget = 1000, time.Nanosecond
	if r := must(run(t.Context(), o)); !r.OutOfTime || outline(r) != want {
		t.Errorf("out of time = %v, got %s\nwant %s", r.OutOfTime, outline(r), want)
	}
}

func TestTheGainComesFromGamesThatChoseNothing(t *testing.T) {
	o := small(t.TempDir(), 3)
	r := must(run(t.Context(), o))
	if r.GainMatch == nil || r.GainMatch.Pairs.Total() != int64(o.Match.Pairs) {
		t.Fatalf("the gain's match is %+v", r.GainMatch)
	}
	fresh := must(dataset.Open(filepath.Join(o.Out, "gain", r.Best.Hash()[:12]))).Spec()
	if fresh.Weights[0].Hash != r.Best.Hash() || fresh.Weights[1].Name != "material" {
		t.Errorf("it was played by %v", fresh.Weights)
	}
	for _, dir := range must(filepath.Glob(filepath.Join(o.Out, "gen-*", "match"))) {
		if must(dataset.Open(dir)).Spec().Seed == fresh.Seed {
			t.Errorf("it has the openings of %s", dir)
		}
	}
}
