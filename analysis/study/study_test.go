package study

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
	"github.com/onekingshogi/oneking/selfplay/work/worktest"
	"github.com/onekingshogi/oneking/tuning"
)

func small(t *testing.T) Options {
	t.Helper()
	weights, err := eval.Load("material")
	if err != nil {
		t.Fatal(err)
	}
	return Options{
		Out: filepath.Join(t.TempDir(), "study"), Rules: []rules.Rules{rules.Standard, rules.Ko}, Nodes: []int64{40},
		Games: 8, Weights: weights, Seed: new(uint64(7)), MaxPlies: 60,
	}
}

func mustRun(t *testing.T, o Options) *analysis.Study {
	t.Helper()
	s, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func numbers(t *testing.T, o Options) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(o.Out, "study.json"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// counter counts the games that its runner plays.
type counter struct{ games int }

func (c *counter) Run(ctx context.Context, job work.Job, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	return worktest.Remote{Workers: 1, Result: func(t work.Task, output []byte) []byte {
		c.games += t.Games
		return output
	}}.Run(ctx, job, tasks, deliver)
}

func TestInterruptedStudyEndsTheSame(t *testing.T) {
	whole, broken := small(t), small(t)
	whole.FocusPrecision, broken.FocusPrecision = 0.06, 0.06
	s := mustRun(t, whole)
	if c := s.Cells[0]; marginOfError(c.Summary) > 0.06 || c.Games < trialGames || s.Cells[1].Games != 8 {
		t.Errorf("the focus has %d games and reaches %v; the other cell has %d", c.Games, marginOfError(c.Summary), s.Cells[1].Games)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	broken.OnStep = func(p progress.Step) {
		if p.Done >= 50 {
			stop()
		}
	}
	if _, err := Run(ctx, broken); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	broken.OnStep, broken.Seed, broken.Workers = nil, nil, 3
	mustRun(t, broken)
	if !bytes.Equal(numbers(t, whole), numbers(t, broken)) {
		t.Error("the resumed study differs")
	}
}

func TestExtendingPlaysOnlyWhatIsMissing(t *testing.T) {
	o, runner := small(t), &counter{}
	o.Runner = runner
	mustRun(t, o)
	o.Rules, o.Starts = []rules.Rules{rules.Ko, rules.Standard, rules.Ko}, []string{rules.StartSFEN, "startpos moves 1g1f", "startpos"}
	s, seeds := mustRun(t, o), map[uint64]bool{}
	for _, c := range s.Cells {
		seeds[c.Datasets[0].Seed] = true
	}
	if len(s.Cells) != 4 || len(seeds) != 4 || runner.games != 32 || len(s.Differences) != 4 {
		t.Errorf("%d cells, %d seeds, %d games, %d differences", len(s.Cells), len(seeds), runner.games, len(s.Differences))
	}
	if o.Games = 3; mustRun(t, o).Cells[0].Games != 3 || runner.games != 32 {
		t.Error("a smaller study does not measure just its own games")
	}
}

func TestRefusalsComeBeforeAnyPlay(t *testing.T) {
	o := small(t)
	mustRun(t, o)
	for want, change := range map[string]func(*Options){
		"seed is 7 there":   func(o *Options) { o.Seed = new(uint64(8)) },
		"max-plies":         func(o *Options) { o.MaxPlies++ },
		"refit":             func(o *Options) { o.Refit = &Refit{Games: 1, Nodes: 1, Pairs: 1} },
		"illegal move 1g1e": func(o *Options) { o.Starts = []string{"startpos", "startpos moves 1g1e"} },
		"focus-nodes":       func(o *Options) { o.FocusPrecision, o.FocusNodes = 0.1, 41 },
	} {
		changed, runner := o, &counter{}
		changed.Runner, changed.Rules = runner, []rules.Rules{rules.NoHand}
		change(&changed)
		if _, err := Run(t.Context(), changed); !input.IsBad(err) || !strings.Contains(err.Error(), want) || runner.games > 0 {
			t.Errorf("%s: got %v after %d games", want, err, runner.games)
		}
	}
}

func TestRefitPlaysOnlyIfItWins(t *testing.T) {
	o := small(t)
	o.Rules, o.MaxPlies, o.Refit = []rules.Rules{rules.Ko}, 200, &Refit{Games: 150, Nodes: 100, Pairs: 20, Fit: tuning.DefaultSettings()}
	o.Refit.Fit.Iterations = 15
	backwards := o.Weights.Values() // they give pieces away, so that a fit beats them
	for i := range backwards {
		backwards[i] /= -4
	}
	var err error
	if o.Weights, err = eval.NewLinear(backwards, rules.Ko); err != nil {
		t.Fatal(err)
	}
	s := mustRun(t, o)
	refit, c := s.Refits[0], s.Cells[0]
	if refit.Pairs != 20 || !refit.Kept || c.Refitted != refit.Kept || c.Refitted == (c.Weights[0].Hash == o.Weights.Hash()) {
		t.Errorf("refit %+v, and the cell was played by %+v", refit, c.Weights)
	}
	chose, _, _ := dataset.RecordedSpec(filepath.Join(o.Out, "refit", "ko", "match"))
	fresh, found, err := dataset.RecordedSpec(filepath.Join(o.Out, "refit", "ko", "gain"))
	warned := strings.Contains(strings.Join(s.Warnings, ""), "a second match does not show")
	if !found || fresh.Seed == chose.Seed || warned == (refit.Elo.Low > 0) {
		t.Errorf("the second match: found=%v, %v, Elo %v, warned=%v", found, err, refit.Elo, warned)
	}
	first, runner := numbers(t, o), &counter{}
	o.Runner = runner
	if mustRun(t, o); runner.games > 0 || !bytes.Equal(first, numbers(t, o)) {
		t.Errorf("the same study again played %d games, or changed", runner.games)
	}
}

// Stopping when the interval is narrow enough must not spoil its coverage.
func TestPrecisionKeepsCoverage(t *testing.T) {
	const trials, win, draw, precision = 1000, 0.3, 0.5, 0.03
	random, covered, most := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range trials {
		c, s := cell{precision: precision}, &analysis.Summary{}
		for games := c.firstBatch(0); games > 0; games = c.nextBatch(s) {
			for ; s.Games < games; s.Games++ {
				if u := random.Float64(); u < win {
					s.SenteWins++
				} else if u < win+draw {
					s.Draws++
				}
			}
			s.EffectiveGames = float64(games)
			s.SenteScore, s.DrawRate = stats.Score(s.SenteWins, s.Draws, games-s.SenteWins-s.Draws, s.EffectiveGames), s.Rate(s.Draws)
		}
		if most = max(most, s.Games); marginOfError(s) <= precision && !s.SenteScore.Excludes(win+draw/2) {
			covered++
		}
	}
	if covered < 930 || covered > 970 || most > 1150 {
		t.Errorf("%d of %d intervals cover, with up to %d games", covered, trials, most)
	}
}

func TestPrecisionGivesUpOnCopies(t *testing.T) {
	s := &analysis.Summary{Games: 200, EffectiveGames: 4, SenteScore: stats.Score(100, 0, 100, 4)}
	if next := (cell{precision: 0.03}).nextBatch(s); next != 0 {
		t.Errorf("asks for %d games", next)
	}
}
