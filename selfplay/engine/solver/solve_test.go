package solver

import (
	"context"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/rules"
)

// longWins returns the positions of the benchmark.
func longWins(t testing.TB) (games []*rules.Game) {
	t.Helper()
	text, err := os.ReadFile("testdata/long-wins.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, "#") {
			games = append(games, parse(t, line, rules.Standard))
		}
	}
	return games
}

func TestKnownResults(t *testing.T) {
	s := newSolver(t, 1)
	for _, c := range []struct {
		name, position string
		rules          rules.Rules
		checksOnly     bool
		want           Outcome
		plies          int
	}{
		{"a mate in three", "7K1/9/6P2/8P/9/9/9/9/9 b 2G 1", 0, true, Win, 3},
		{"a game that is over", "8K/8G/7G1/9/9/9/9/9/9 w - 1", 0, true, Loss, 0},
		{"a pawn drop may not mate", "8K/6S2/7G1/9/9/9/9/9/9 b P 1", 0, true, NoWin, 0},
		{"a lance drop may", "8K/6S2/7G1/9/9/9/9/9/9 b L 1", 0, true, Win, 1},
		{"the history makes a perpetual check", "5r3/9/9/9/4K4/9/9/9/P8 w - 1 moves" + strings.Repeat(" 4a5a 5e4e 5a4a 4e5e", 2) + " 4a5a 5e4e 5a4a", 0, false, Win, 1},
		{"stalemate is no win by checks", "9/9/9/9/4K4/9/9/9/P8 b - 1", 0, true, NoWin, 0},
		{"stalemate wins", "9/9/9/9/4K4/9/9/9/P8 b - 1", 0, false, Win, 1},
	} {
		r := s.Solve(t.Context(), parse(t, c.position, c.rules), Limits{ChecksOnly: c.checksOnly, Nodes: 100_000})
		if r.Outcome != c.want || len(r.Line) != c.plies {
			t.Errorf("%s: %s in %v, want %s in %d", c.name, r.Outcome, r.Line, c.want, c.plies)
		}
		if r.Outcome != NoWin {
			verify(t, &r)
		}
	}
}

func TestSignature(t *testing.T) {
	s, nodes := newSolver(t, 1), int64(0)
	for _, g := range longWins(t)[:8] {
		r := s.Solve(t.Context(), g, Limits{ChecksOnly: true, AnyLength: true, Nodes: 30_000})
		if nodes += r.Nodes; r.Outcome == Win && r.tree.size < 20_000 {
			verify(t, &r)
		}
	}
	if nodes != Signature {
		t.Errorf("the search has changed: set Signature to %d", nodes)
	}
}

func TestNoResultDependsOnAnEarlierCall(t *testing.T) {
	games, used := longWins(t), newSolver(t, 1)
	limits := Limits{ChecksOnly: true, AnyLength: true, Nodes: 10_000}
	for _, g := range games[:4] {
		for range generationMask / 2 { // so that the generation wraps
			used.Solve(t.Context(), g, Limits{Nodes: 50})
		}
		if a, b := used.Solve(t.Context(), g, limits), newSolver(t, 1).Solve(t.Context(), g, limits); a.Nodes != b.Nodes || a.Outcome != b.Outcome {
			t.Errorf("%s: %s after %d nodes, and %s after %d with a new solver", g, a.Outcome, a.Nodes, b.Outcome, b.Nodes)
		}
	}
}

func TestLimitsHold(t *testing.T) {
	start, s := rules.NewGame(rules.Start(rules.Standard)), newSolver(t, 1)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, nodes := range []int64{1, 4097, 200_000} {
		if r := s.Solve(t.Context(), start, Limits{Nodes: nodes}); r.Outcome != Unknown || r.Nodes != nodes {
			t.Errorf("with %d nodes: %s after %d", nodes, r.Outcome, r.Nodes)
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 2<<20 {
		t.Errorf("the search allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if r := s.Solve(ctx, start, Limits{OnProgress: func(int64) { cancel() }}); r.Outcome != Unknown || r.Nodes > 10_000 {
		t.Errorf("after cancelling: %s after %d nodes", r.Outcome, r.Nodes)
	}
	if r := s.Solve(t.Context(), start, Limits{Time: time.Millisecond}); r.Outcome != Unknown {
		t.Errorf("after a millisecond: %s", r.Outcome)
	}
}

// Whatever a node limit cuts short, what is reported has its proof.
func TestStoppingEarlyIsNeverWrong(t *testing.T) {
	g, s := parse(t, "7K1/9/6P2/8P/9/9/9/9/9 b 2G 1", rules.Standard), newSolver(t, 1)
	for nodes := int64(1); nodes < 300; nodes++ {
		switch r := s.Solve(t.Context(), g, Limits{ChecksOnly: true, Nodes: nodes}); {
		case r.Nodes > nodes || r.Outcome != Win && r.Outcome != Unknown || r.Shortest && len(r.Line) != 3:
			t.Fatalf("with %d nodes: %s in %v after %d", nodes, r.Outcome, r.Line, r.Nodes)
		case r.Outcome == Win:
			verify(t, &r)
		}
	}
}
