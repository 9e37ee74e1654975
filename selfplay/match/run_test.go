package match

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// uneven returns a match in which A searches far more than B.
func uneven(t *testing.T, pairs int) Options {
	material := must(eval.Load("material"))
	return Options{
		A:     selfplay.Player{Weights: material, Limits: selfplay.Limits{Nodes: 200}},
		B:     selfplay.Player{Weights: material, Limits: selfplay.Limits{Nodes: 3}},
		Pairs: pairs, Setup: selfplay.Setup{Seed: new(uint64(3)), Opening: selfplay.Opening{Policy: selfplay.Random}, MaxPlies: 120}, Out: filepath.Join(t.TempDir(), "match"),
	}
}

func storedGames(t *testing.T, dir string) (games []dataset.Game) {
	t.Helper()
	d := must(dataset.Open(dir))
	for _, shard := range d.Shards() {
		games = append(games, must(d.Read(shard))...)
	}
	return games
}

func TestSwappingThePlayersMirrorsTheResult(t *testing.T) {
	o := uneven(t, 20)
	r := must(Run(t.Context(), o))
	if r.Games != 40 || r.A.Wins+r.B.Wins+r.Draws != 40 || math.Abs(40*r.Score-float64(r.A.Wins)-float64(r.Draws)/2) > 1e-9 || r.Score < 0.65 {
		t.Errorf("the stronger player has the result %+v", r)
	}
	o.A, o.B, o.Out = o.B, o.A, ""
	swapped := must(Run(t.Context(), o))
	if slices.Reverse(swapped.Pairs[:]); swapped.Pairs != r.Pairs {
		t.Errorf("got %v from B's side, but %v from A's", swapped.Pairs, r.Pairs)
	}
}

func TestAnEngineIsLevelWithItself(t *testing.T) {
	o := uneven(t, 10)
	o.A = o.B
	if r := must(Run(t.Context(), o)); r.Pairs != (Counts{0, 0, 10, 0, 0}) || r.Elo.Value != 0 || r.Elo.High <= 0 {
		t.Errorf("got %v and Elo %v", r.Pairs, r.Elo)
	}
}

// backwards is a Runner that delivers the last task first.
type backwards struct{}

func (backwards) Run(ctx context.Context, job work.Job, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	do := must(job.NewWorker())
	for _, task := range slices.Backward(slices.Collect(tasks(ctx))) {
		if err := deliver(task, must(do(ctx, task))); err != nil {
			return err
		}
	}
	return nil
}

func TestSPRTIgnoresOrderAndInterruptions(t *testing.T) {
	test := func(change func(*Options)) Options {
		o := uneven(t, 36)
		o.SPRT, o.Workers = &SPRT{NElo0: 0, NElo1: 80}, 1
		change(&o)
		return o
	}
	plain := test(func(*Options) {})
	want := must(Run(t.Context(), plain))
	games := storedGames(t, plain.Out)
	if want.Verdict != Accepted || want.Games >= 72 || len(games) != want.Games {
		t.Fatalf("got %+v and %d stored games, want an early verdict", want, len(games))
	}
	for name, o := range map[string]Options{
		"eight workers": test(func(o *Options) { o.Workers = 8 }),
		"backwards":     test(func(o *Options) { o.Runner = backwards{} }),
		"finished":      test(func(o *Options) { o.Out, o.Seed = plain.Out, nil }),
		"interrupted": test(func(o *Options) {
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			first := *o
			first.Pairs = 5
			first.OnStep = func(p progress.Step) {
				if p.Done == 3 {
					interrupt()
				}
			}
			if r, err := Run(ctx, first); !errors.Is(err, context.Canceled) || r.Games < 6 || r.OutOfOpenings {
				t.Errorf("the interrupted match gave %+v, %v", r, err)
			}
		}),
		"damaged": test(func(o *Options) {
			must(Run(t.Context(), *o))
			must(0, os.Remove(filepath.Join(o.Out, "games", "000000.arrow")))
		}),
	} {
		if got := must(Run(t.Context(), o)); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(storedGames(t, o.Out), games) {
			t.Errorf("%s: got other games, or %+v, want %+v", name, got, want)
		}
	}
}

func TestEachOpeningIsUsedOnce(t *testing.T) {
	list := filepath.Join(t.TempDir(), "list")
	must(0, os.WriteFile(list, []byte("startpos moves 1g1f 1c1d 9g9f\nstartpos moves 9g9f 1c1d 1g1f\nstartpos moves 2g2f\n"), 0o600))
	book := filepath.Join(t.TempDir(), "book")
	must(0, os.WriteFile(book, []byte("#YANEURAOU-DB2016 1.00\nsfen "+rules.StartSFEN+"\n1g1f\n2g2f\n9g9f\n"), 0o600))
	start := rules.Start(rules.Standard)
	for opening, pairs := range map[selfplay.Opening]int{
		{Policy: book}:                      3,
		{Policy: list}:                      2,
		{Policy: selfplay.Random, Plies: 1}: start.CountMoves(),
		{Plies: selfplay.None}:              1,
		{Plies: 4}:                          50,
		{Policy: list, Plies: 3}:            50,
	} {
		o, notes := uneven(t, 50), ""
		o.A, o.MaxPlies, o.Opening, o.OnWarning = o.B, 10, opening, func(text string) { notes += text }
		r := must(Run(t.Context(), o))
		if short := pairs < 50; r.Games != 2*pairs || r.OutOfOpenings != short || strings.Contains(notes, "ran out") != short {
			t.Errorf("%+v: %d games and the notes %q, want %d pairs", opening, r.Games, notes, pairs)
		}
		uses := map[string][]int{}
		for _, g := range storedGames(t, o.Out) {
			game := must(rules.ParseGame(g.Start+" moves "+strings.Trim(fmt.Sprint(g.Moves[:g.OpeningPlies]), "[]"), rules.Standard))
			key := fmt.Sprint(game.Position().Key())
			if uses[key] = append(uses[key], g.Index); g.OpeningPlies == len(g.Moves) || uses[key][0] != g.Index&^1 {
				t.Errorf("%+v: the opening of the games %v is shared, or ends the game", opening, uses[key])
			}
		}
	}
}

func TestNoOpeningIsRefusedBeforeWriting(t *testing.T) {
	o := uneven(t, 5)
	o.Opening.Policy, o.MaxPlies = selfplay.Random, 4
	_, err := Run(t.Context(), o)
	if _, absent := os.Stat(o.Out); !input.IsBad(err) || absent == nil {
		t.Errorf("got %v, want bad input and no folder", err)
	}
}
