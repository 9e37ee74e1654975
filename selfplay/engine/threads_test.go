package engine

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onekingshogi/oneking/rules"
)

func newThreadedEngine(t testing.TB, threads, hashKB int) *Engine {
	t.Helper()
	e, err := New(Options{Weights: weights(t, "best"), HashKB: hashKB, Threads: threads})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// The table is tiny, so that the threads often meet in a slot.
func TestThreadsGiveLegalLinesWithinTheNodeLimit(t *testing.T) {
	e := newThreadedEngine(t, 4, 1)
	for seed := range uint64(4) {
		limits := Limits{Nodes: []int64{1, 300, 2000, 5000}[seed], Lines: int(seed)}
		playGame(t, e, seed, limits, func(g *rules.Game, result Result) {
			searched := e.searcher.nodes
			for _, helper := range e.helpers {
				searched += helper.nodes
			}
			if result.Nodes != searched || searched > limits.Nodes {
				t.Fatalf("%s: %d nodes searched and %d reported, under a limit of %d", g, searched, result.Nodes, limits.Nodes)
			}
			for _, line := range result.Lines {
				after := g.Clone()
				for _, m := range line.Moves {
					if err := after.Play(m); err != nil {
						t.Fatalf("%s: line %v: %v", g, line, err)
					}
				}
			}
		})
	}
}

// The helper takes its whole turn after the main thread's first iteration, so nothing varies.
func TestAHelpersWorkSparesTheMainThread(t *testing.T) {
	const depth = 10
	g := game(t, 0, "startpos moves 7g7f 5e6d")
	alone := newThreadedEngine(t, 1, 4096).Search(t.Context(), g, Limits{Depth: depth})

	e := newThreadedEngine(t, 2, 4096)
	helper := e.helpers[0]
	e.helpers = nil
	helped := e.Search(t.Context(), g, Limits{Depth: depth, OnIteration: func(r Result) {
		if r.Depth == 1 {
			helper.setRoot(g)
			helper.iterativeDeepening()
		}
	}})
	if helped.Depth != depth || e.searcher.nodes > alone.Nodes*2/3 {
		t.Errorf("the main thread took %d nodes to depth %d, and alone %d", e.searcher.nodes, helped.Depth, alone.Nodes)
	}
}

func TestHelpersSearchWhileTheMainThreadWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const nodes = 20_000
		e := newThreadedEngine(t, 3, 256)
		r := e.Search(t.Context(), game(t, 0, "startpos"), Limits{Nodes: nodes, OnIteration: func(Result) { synctest.Wait() }})
		if r.Nodes < nodes*9/10 || e.searcher.nodes > nodes/10 {
			t.Errorf("the main thread searched %d of %d nodes", e.searcher.nodes, r.Nodes)
		}
	})
}

func TestThreadsStop(t *testing.T) {
	e, g := newThreadedEngine(t, 3, 256), game(t, 0, "startpos")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, r := range []Result{
		e.Search(ended, g, Limits{}), e.Search(t.Context(), g, Limits{Time: time.Millisecond}),
		e.Search(t.Context(), g, Limits{SoftTime: time.Millisecond}),
	} {
		if len(r.Lines) != 1 {
			t.Errorf("a stopped search gave %v", r.Lines)
		}
	}
	if r := e.Search(t.Context(), g, Limits{Depth: 5, RootMoves: moves(t, "1g1f")}); r.Depth != 5 || r.Lines[0].Moves[0].String() != "1g1f" {
		t.Errorf("kept to 1g1f and depth 5, it gave %+v", r)
	}
	if r := e.Search(t.Context(), game(t, 0, "6p2/1Kn6/9/9/9/8P/7B1/9/9 b - 1"), Limits{}); r.Lines[0].Score != Mate-5 {
		t.Errorf("got %+v, want a win in five plies", r)
	}
}

func TestDeeperThreadWinsUnlessItMissesAWin(t *testing.T) {
	result := func(depth, score int) Result { return Result{Depth: depth, Lines: []Line{{Score: score}}} }
	for _, c := range []struct {
		helper, main Result
		want         bool
	}{
		{result(9, -50), result(8, 100), true},
		{result(8, 200), result(8, 100), false},
		{result(9, 500), result(8, Mate-9), false},
		{result(9, Mate-11), result(8, Mate-9), false},
		{result(9, Mate-7), result(8, Mate-9), true},
	} {
		if got := supersedes(c.helper, c.main); got != c.want {
			t.Errorf("%+v supersedes %+v: %v", c.helper, c.main, got)
		}
	}
}

// BenchmarkThreads gives the bench positions equal time on one thread and on two, by turns.
func BenchmarkThreads(b *testing.B) {
	const moveTime = 200 * time.Millisecond
	engines := []*Engine{newThreadedEngine(b, 1, defaultHashKB), newThreadedEngine(b, 2, defaultHashKB)}
	var nodes, seconds [2]float64
	for b.Loop() {
		for position := range strings.Lines(benchPositions) {
			for i, e := range engines {
				e.NewGame()
				r := e.Search(b.Context(), game(b, 0, position), Limits{Time: moveTime})
				nodes[i] += float64(r.Nodes)
				seconds[i] += r.Elapsed.Seconds()
			}
		}
	}
	one, two := nodes[0]/seconds[0], nodes[1]/seconds[1]
	b.ReportMetric(one, "nodes/s/one")
	b.ReportMetric(two, "nodes/s/two")
	b.ReportMetric(two/one, "two/one")
}

func TestAMoveThatAnotherThreadSearchesIsDeferred(t *testing.T) {
	e := newThreadedEngine(t, 2, 16)
	s := e.searcher
	// order lists the start's moves as a node hands them out, and calls step before each.
	order := func(step func(count int)) (all []rules.Move) {
		s.setRoot(game(t, 0, "startpos"))
		n := &s.stack[0]
		n.picker.start(&n.position, rules.NoMove, minDeferralDepth)
		n.picker.deferred = n.picker.deferredRoom[:0]
		for n.moveCount = 0; ; n.moveCount++ {
			step(n.moveCount)
			m := s.nextSharedMove(0, minDeferralDepth, 0)
			if m == rules.NoMove {
				return all
			}
			all = append(all, m)
		}
	}
	free := order(func(int) {})
	key := func(i int) uint64 { return s.stack[0].position.KeyAfter(free[i]) }
	for i := range 3 {
		s.busy.enter(key(i))
	}
	got := order(func(count int) {
		if count == 3 {
			s.busy.leave(key(2))
		}
	})
	// The first move never waits, the third waits until it is free, and the second until the end.
	if want := slices.Concat(free[:1], free[3:5], free[2:3], free[5:], free[1:2]); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
