package theory

import (
	"context"
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// pliesInTheory adds up how long the theory has an answer, with each colour, to an engine at several limits.
func pliesInTheory(t *testing.T, theory *Theory, o Options) (plies [2]int) {
	opponent := must(engine.New(engine.Options{Weights: o.Weights, HashKB: engine.HashFor(100)}))
	for side := range rules.Color(2) {
		for nodes := int64(70); nodes < 170; nodes += 10 {
			opponent.NewGame()
			g := theory.Start()
			for known, found := theory.Choose(g, 0, 0); found; known, found = theory.Choose(g, 0, 0) {
				if g.Position().Side() != side {
					known.Move = opponent.Search(t.Context(), g, engine.Limits{Nodes: nodes}).Lines[0].Moves[0]
				}
				g = after(t, g, known.Move)
			}
			plies[side] += g.Plies()
		}
	}
	return plies
}

func TestSparringKeepsAnOpponentInTheTheoryForLonger(t *testing.T) {
	plain, prepared := quick(t, 400), quick(t, 50)
	grown(t, prepared)
	prepared.Against, prepared.Positions = 100, plain.Positions
	theory := grown(t, prepared)
	checkMinimax(t, theory)
	without, with := pliesInTheory(t, grown(t, plain), plain), pliesInTheory(t, theory, plain)
	if with[rules.Sente] <= without[rules.Sente] || with[rules.Gote] <= without[rules.Gote] {
		t.Errorf("the games stay in the theory for %v plies with sparring, and for %v without", with, without)
	}
}

func TestThreadsAndInterruptionsChangeNoSparring(t *testing.T) {
	whole, staged := quick(t, 120), quick(t, 0)
	whole.Against, whole.Workers, staged.Against, staged.Workers = 20, 1, 20, 3
	grown(t, whole)
	for stopAt := 3; stopAt < 110; stopAt += 7 {
		ctx, stop := context.WithCancel(t.Context())
		staged.Positions, staged.OnStep = whole.Positions, func(p progress.Step) {
			if p.Done >= stopAt {
				stop()
			}
		}
		if _, _, err := Grow(ctx, staged); err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		stop()
	}
	staged.OnStep = nil
	if grown(t, staged); !maps.Equal(files(t, staged.Out), files(t, whole.Out)) {
		t.Errorf("in stages the manifest is\n%s\nand at once\n%s", files(t, staged.Out)[manifestName], files(t, whole.Out)[manifestName])
	}
}

func TestSparringKeepsBelowALine(t *testing.T) {
	o := quick(t, 40)
	grown(t, o)
	o.Line, o.Against, o.Positions = "startpos moves 1i1h 1a1b 9i9h", 50, 80
	g, line := grown(t, o).graph, game(o.Line).Moves()
	for id := nodeID(40); id < 80; id++ {
		if path := g.path(id); !slices.Equal(path[:min(len(path), len(line))], line[:min(len(path), len(line))]) {
			t.Errorf("%v is not on the line", path)
		}
	}
}

func TestSparringEndsWhereNothingIsLeft(t *testing.T) {
	o := quick(t, 1000)
	o.Start, o.Against = "8K/9/7G1/9/9/9/9/9/9 b Gp 1", 50 // a mate in one
	o.Line = o.Start
	if theory, growth, err := Grow(t.Context(), o); err != nil || !growth.Exhausted || theory.Positions() != 1 {
		t.Errorf("got %+v and %v", growth, err)
	}
}
