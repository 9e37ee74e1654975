package engine

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/tt"
)

func newEngine(t testing.TB, name string) *Engine {
	t.Helper()
	e, err := New(Options{Weights: weights(t, name), HashKB: 256})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func game(t testing.TB, r rules.Rules, position string) *rules.Game {
	t.Helper()
	g, err := rules.ParseGame(position, r)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func moves(t testing.TB, text string) (list []rules.Move) {
	t.Helper()
	for _, word := range strings.Fields(text) {
		m, err := rules.ParseMove(word)
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, m)
	}
	return list
}

// playGame lets the engine play itself after some random moves, and shows each
// search to visit.
func playGame(t *testing.T, e *Engine, seed uint64, limits Limits, visit func(*rules.Game, Result)) []rules.Move {
	random := rand.New(rand.NewPCG(seed, 0))
	g := rules.NewGame(rules.Start(rules.Sample(int(seed))))
	e.NewGame()
	for g.Result() == rules.Ongoing && g.Plies() < 200 {
		result := e.Search(t.Context(), g, limits)
		visit(g, result)
		m := result.Lines[0].Moves[0]
		if moves := g.Position().LegalMoves(); g.Plies() < 6 {
			m = moves[random.IntN(len(moves))]
		}
		if err := g.Play(m); err != nil {
			t.Fatal(err)
		}
	}
	return g.Moves()
}

func TestLinesAreLegalOrderedAndWithinLimits(t *testing.T) {
	e := newEngine(t, "best")
	for seed := range uint64(32) {
		limits := Limits{Nodes: []int64{1, 7, 300, 2000}[seed%4], Lines: int(seed % 5), Margin: int(seed%3) * 50}
		playGame(t, e, seed, limits, func(g *rules.Game, result Result) {
			if result.Nodes > limits.Nodes || len(result.Lines) > max(1, limits.Lines) {
				t.Fatalf("%s: %d nodes and %d lines under %+v", g, result.Nodes, len(result.Lines), limits)
			}
			var firsts []rules.Move
			for i, line := range result.Lines {
				behind := result.Lines[0].Score - line.Score
				if slices.Contains(firsts, line.Moves[0]) || line.Score > result.Lines[max(0, i-1)].Score || limits.Margin > 0 && behind > limits.Margin {
					t.Fatalf("%s: lines %v under %+v", g, result.Lines, limits)
				}
				firsts = append(firsts, line.Moves[0])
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

func TestEarlierGamesChangeNothing(t *testing.T) {
	used := newEngine(t, "best")
	ignore := func(*rules.Game, Result) {}
	for seed := range uint64(8) {
		limits := Limits{Nodes: 500}
		if !slices.Equal(playGame(t, used, 24*seed, limits, ignore), playGame(t, newEngine(t, "best"), 24*seed, limits, ignore)) {
			t.Fatalf("game %d differs on a used engine", seed)
		}
	}
}

// wins reports whether the side to move can force a win within some plies.
func wins(g *rules.Game, plies int) bool {
	return plies > 0 && slices.ContainsFunc(g.Position().LegalMoves(), func(m rules.Move) bool { return loses(after(g, m), plies-1) })
}

func loses(g *rules.Game, plies int) bool {
	if g.Result() != rules.Ongoing {
		return g.Result().Outcome(g.Position().Side()) < 0
	}
	return plies > 0 && !slices.ContainsFunc(g.Position().LegalMoves(), func(m rules.Move) bool {
		next := after(g, m)
		if next.Result() != rules.Ongoing {
			return next.Result().Outcome(g.Position().Side()) >= 0
		}
		return !wins(next, plies-1)
	})
}

func after(g *rules.Game, m rules.Move) *rules.Game {
	g = g.Clone()
	if err := g.Play(m); err != nil {
		panic(err)
	}
	return g
}

func TestShortMateScoresAreTrue(t *testing.T) {
	e, checked := newEngine(t, "best"), 0
	for seed := range uint64(48) {
		playGame(t, e, seed, Limits{Nodes: 1000}, func(g *rules.Game, result Result) {
			line := result.Lines[0]
			switch plies := Mate - max(line.Score, -line.Score); {
			case plies > 3:
				return
			case line.Score > 0 && !loses(after(g, line.Moves[0]), plies-1), line.Score < 0 && !loses(g, plies):
				t.Errorf("%s under %s: %v is not forced", g, g.Position().Rules(), line)
			}
			checked++
		})
	}
	if checked < 30 {
		t.Errorf("only %d mate scores to check", checked)
	}
}

// begunByGote ends in a run of checks that Gote began. Then 2e3d 3d2e is a cycle, which Sente completes.
const begunByGote = "6i6h 3a3b 4g4f 4a4b 7i7h 5c5d 5e4e 4e4d 4d4e 4e3e 2g2f 7a6b 2h2g 6a5b 4i5h 1a1b 5h4g 6b5c 3i4h 5c4d 3e2e 2e1e 4g3f 2c2d 2f2e 9a9b 2e2d 1c1d 1e2e"

func TestEndings(t *testing.T) {
	// Gote's 5e6e would complete a mutual perpetual check.
	const cycle = "startpos moves 5g5f 5e6d 6d5e 5e6d 6d6e 6c6d 6e5e 5e6e 6e5e 5e6e 6e5e"
	for _, c := range []struct {
		name     string
		rules    rules.Rules
		position string
		move     string
		score    int
	}{
		{"mate", rules.Standard, "8K/6G2/8P/7N1/9/9/9/p8/9 b - 1", "1c1b", Mate - 1},
		{"stalemate", rules.Standard, "9/9/9/9/4K4/9/9/9/G8 b - 1", "9i9h", Mate - 1},
		{"completing mutual checks loses", rules.Standard, cycle, "5e6e", 1 - Mate},
		{"or draws", rules.MutualDraw, cycle, "5e6e", 0},
		{"or wins, if the other checked first", rules.FirstChecker, begunByGote + " 2e3d 3d2e 2e3d 3d2e 2e3d", "3d2e", Mate - 1},
		{"plain repetition draws", rules.Standard, "startpos moves 2h3h 8b7b 3h2h 7b8b 2h3h 8b7b 3h2h 7b8b 2h3h 8b7b 3h2h", "7b8b", 0},
		{"the checked side completes and wins", rules.Standard,
			"9/9/9/9/4K4/9/9/p8/5R3 b - 1 moves 4i5i 5e4e 5i4i 4e5e 4i5i 5e4e 5i4i 4e5e 4i5i 5e4e 5i4i", "4e5e", Mate - 1},
	} {
		lines := newEngine(t, "material").Search(t.Context(), game(t, c.rules, c.position), Limits{Depth: 3, Lines: MaxLines}).Lines
		i := slices.IndexFunc(lines, func(l Line) bool { return l.Moves[0].String() == c.move })
		if i < 0 || lines[i].Score != c.score {
			t.Errorf("%s: want %s to score %d, in %v", c.name, c.move, c.score, lines)
		}
	}
}

// In each position Sente wins because Gote's last pieces must move. With the null
// move, Gote would seem to hold.
func TestZugzwang(t *testing.T) {
	for _, position := range []string{
		"6p2/1Kn6/9/9/9/8P/7B1/9/9 b - 1",
		"9/9/4l4/3l5/3P5/K8/9/9/5R3 b - 1",
		"9/2K6/9/n8/4P4/9/2G6/2b6/9 b - 1",
	} {
		g := game(t, 0, position)
		line := newEngine(t, "material").Search(t.Context(), g, Limits{Depth: 6}).Lines[0]
		if line.Score != Mate-5 || !loses(after(g, line.Moves[0]), 4) {
			t.Errorf("%s: %v, want a win in five plies", position, line)
		}
	}
}

func TestRepetitionScoresStayOutOfTheTable(t *testing.T) {
	// The rook's next check, 4i5i, leads to a fourth occurrence only in this game.
	const start = "9/9/9/9/4K4/9/9/p8/5R3 b - 1"
	e := newEngine(t, "material")
	e.Search(t.Context(), game(t, 0, start+" moves 4i5i 5e4e 5i4i 4e5e 4i5i 5e4e 5i4i 4e5e 4i5i 5e4e"), Limits{Depth: 4, Lines: MaxLines})
	p := game(t, 0, start+" moves 4i5i 5e4e 5i4i").Position()
	if entry, found := e.shared.hash.Load(e.shared.hash.Slot(tt.Key(p)), tt.Key(p)); !found || entry.Bound() != tt.NoBound {
		t.Errorf("stored %x, want the position without a score", entry)
	}
}

// A mutual perpetual check is lost by whoever enters it at the wrong point, so
// what one path learnt of it must not be used on another.
func TestACyclesScoreIsNotReusedOnAnotherPath(t *testing.T) {
	const before = "lns2gsn1/4r2bl/p1p1p1ppp/1p1p1p3/2Pg5/K8/PPBPPPPPP/9/LNSGGRSNL w - 22"
	inCycle := game(t, 0, "lns2gsn1/4r2bl/p1p1p1ppp/1p1p1p3/3g5/9/PKBPPPPPP/1S7/LN1GGRSNL w 2p 34")
	e := newEngine(t, "material")
	failsHigh := func() bool {
		e.shared.limits = Limits{}
		s := e.searcher
		s.setRoot(inCycle)
		s.makeMove(0, moves(t, "8g7f")[0])
		return s.search(1, 3, 0, 1) > 0
	}
	if failsHigh() {
		t.Fatal("the position is won even with an empty table")
	}
	e.NewGame()
	e.Search(t.Context(), game(t, 0, before), Limits{Depth: 6})
	if failsHigh() {
		t.Error("the table gave a win that holds only if the cycle is entered elsewhere")
	}
}

// The same position is won for one player or the other, by who began the run of checks.
func TestTheSearchKnowsWhoCheckedFirst(t *testing.T) {
	byGote := game(t, rules.FirstChecker, begunByGote)
	bySente := game(t, rules.FirstChecker, byGote.Position().SFEN())
	score := func(e *Engine, g *rules.Game) int {
		return e.Search(t.Context(), g, Limits{Depth: 8, RootMoves: moves(t, "2e3d")}).Lines[0].Score
	}
	for _, games := range [][2]*rules.Game{{byGote, bySente}, {bySente, byGote}} {
		used := newEngine(t, "material")
		first, second := score(used, games[0]), score(used, games[1])
		if fresh := score(newEngine(t, "material"), games[1]); second != fresh || first == fresh {
			t.Errorf("%d in one game and then %d in the other, where a new engine finds %d", first, second, fresh)
		}
	}
}

func TestKoBanIsPartOfTheTableKey(t *testing.T) {
	const position = "startpos moves 7g7f 5e5d"
	if tt.Key(game(t, rules.Ko, position).Position()) == tt.Key(game(t, 0, position).Position()) {
		t.Error("the ban does not change the key")
	}
}

func TestRootMovesLimitTheSearch(t *testing.T) {
	g := game(t, 0, "8K/6G2/8P/7N1/9/9/9/p8/9 b - 1") // 1c1b mates
	for _, c := range []struct{ given, want string }{
		{"3b3c 3b4b", "3b3c 3b4b"},
		{"3b3c 7g7f 3b3c", "3b3c"},
	} {
		var got []string
		for _, line := range newEngine(t, "material").Search(t.Context(), g, Limits{Depth: 3, Lines: MaxLines, RootMoves: moves(t, c.given)}).Lines {
			got = append(got, line.Moves[0].String())
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("kept to %s, the lines begin with %v", c.given, got)
		}
	}
	if lines := newEngine(t, "material").Search(t.Context(), g, Limits{Depth: 3, RootMoves: moves(t, "7g7f")}).Lines; lines[0].Score != Mate-1 {
		t.Errorf("with no legal root move the lines are %v, want the mate", lines)
	}
}

func TestSearchStops(t *testing.T) {
	e, g := newEngine(t, "best"), game(t, 0, "startpos")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if len(e.Search(ended, g, Limits{}).Lines) != 1 || len(e.Search(t.Context(), g, Limits{Time: time.Millisecond}).Lines) != 1 {
		t.Error("a stopped search gave no move")
	}
	if result := e.Search(t.Context(), g, Limits{Depth: 3}); result.Depth != 3 {
		t.Errorf("depth %d, want 3", result.Depth)
	}
	if lines := e.Search(t.Context(), game(t, 0, "9/9/9/9/4K4/9/9/9/G8 w - 1"), Limits{}).Lines; len(lines) != 0 {
		t.Errorf("lines %v in a game that is over", lines)
	}
}

func TestSearchAllocatesNothing(t *testing.T) {
	g, ctx := game(t, 0, "startpos moves 7g7f 5e6d"), t.Context()
	for _, name := range []string{"material", "best"} {
		e := newEngine(t, name)
		if n := testing.AllocsPerRun(3, func() { e.Search(ctx, g, Limits{Nodes: 20_000, Lines: 3}) }); n != 0 {
			t.Errorf("%s: %v allocations a search", name, n)
		}
	}
}
