package openings

import (
	"bytes"
	"encoding/csv"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

func build(t *testing.T, games ...dataset.Game) *Tree {
	t.Helper()
	tree, err := Build(t.Context(), games, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func find(t *testing.T, tree *Tree, position string) Node {
	t.Helper()
	g, err := rules.ParseGame(position, rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	node := tree.Find(g.Position().Key())
	if node.Games == 0 {
		t.Fatalf("%s is not in the tree", position)
	}
	return node
}

func copies(n int, g dataset.Game) []dataset.Game { return slices.Repeat([]dataset.Game{g}, n) }

func TestTranspositionsMergeAndCopiesCountOnce(t *testing.T) {
	tree := build(t,
		testgames.Line(t, "startpos moves 1g1f 1c1d 9g9f 9c9d 2g2f", rules.GoteWins),
		testgames.Line(t, "startpos moves 9g9f 1c1d 1g1f 9c9d 2g2f", rules.GoteWins),
		testgames.Line(t, "startpos moves 9g9f 1c1d 1g1f 2c2d", rules.Draw),
		testgames.Line(t, "startpos moves 9g9f 1c1d 1g1f", rules.SenteWins))
	node := find(t, tree, "startpos moves 1g1f 1c1d 9g9f")
	if node.Games != 4 || node.Ply != 3 || len(node.Moves) != 2 || node.Moves[1].Unfinished != 1 || node.Moves[1].Draws != 0 {
		t.Fatalf("got %+v", node)
	}
	e := node.Moves[0]
	if e.Move != "9c9d" || e.Wins != 2 || e.Distinct != 1 || e.Share != 2.0/3 || e.Score != stats.Score(1, 0, 0, 1) || len(e.Examples) != 1 {
		t.Errorf("got %+v", e)
	}
	if e.Engine != nil || e.Minimax != nil {
		t.Error("games without scores gave values")
	}
}

func TestAGameCountsOnceAtAPosition(t *testing.T) {
	tree := build(t, copies(3, testgames.Line(t, "startpos moves "+strings.Repeat("2h3h 8b7b 3h2h 7b8b ", 3), rules.Draw, 1, 2, 3, 4, 5))...)
	if root := tree.Root(); root.Games != 3 || root.Moves[0].Draws != 3 || len(tree.Top(100)) != 4 || *root.Moves[0].Minimax != 5 {
		t.Errorf("got %+v", root)
	}
}

func TestMinimaxFollowsTheBestChosenReply(t *testing.T) {
	lucky := testgames.Line(t, "startpos moves 1g1f 9c9d 9g9f", rules.GoteWins, dataset.NoScore, dataset.NoScore, -900)
	lucky.RandomPlies = 2
	tree := build(t, slices.Concat(
		copies(3, testgames.Line(t, "startpos moves 1g1f 1c1d 9g9f", rules.SenteWins, 0, -10, 300)),
		copies(1, testgames.Line(t, "startpos moves 1g1f 2c2d 9g9f", rules.GoteWins, 0, -30, -80)),
		copies(1, lucky))...)
	if e := tree.Root().Moves[0]; *e.Engine != 15 || *e.Minimax != -80 || e.Random != 1 {
		t.Errorf("engine %d, minimax %d, random %d", *e.Engine, *e.Minimax, e.Random)
	}
	b, err := tree.Book(1)
	if err != nil {
		t.Fatal(err)
	}
	text := string(b.Encode())
	if !strings.Contains(text, " b - 1\n1g1f 1c1d -80 0 4\n") || strings.Contains(text, "9c9d") {
		t.Errorf("the book is\n%s", text)
	}
	if _, err := tree.Book(5); !input.IsBad(err) {
		t.Errorf("a random ply counted towards the book: %v", err)
	}
}

func TestTraps(t *testing.T) {
	const start = "sfen 4K4/9/4P4/9/p8/9/9/9/9 w G 1"
	fell := testgames.Line(t, start+" moves 9e9f G*5b", rules.Ongoing, 0, engine.Mate-1)
	tree := build(t, copies(3, fell)...)
	want := []Trap{{Line: start, Move: "9e9f", Ply: 1, Games: 3, Reached: 3, Refutation: []string{"G*5b"}}}
	if got := tree.Traps(); !reflect.DeepEqual(got, want) || *tree.Root().Moves[0].Minimax != 2-engine.Mate {
		t.Errorf("got %+v", got)
	}
	if b, err := tree.Book(1); err != nil || bytes.Contains(b.Encode(), []byte("9e9f")) {
		t.Errorf("the book keeps a move that loses by force, or fails: %v", err)
	}
	doomed := testgames.Line(t, start+" moves 9e9f G*5b", rules.Ongoing, 2-engine.Mate, engine.Mate-1)
	if got := append(build(t, copies(3, doomed)...).Traps(), build(t, copies(2, fell)...).Traps()...); len(got) > 0 {
		t.Errorf("a move in a lost position, or a rare one, is a trap: %+v", got)
	}
}

func TestTreeAgreesWithAPlainCount(t *testing.T) {
	games := testgames.Random(300, 1, rules.Standard)
	want := map[uint64]map[string]int{}
	for _, g := range games {
		p, seen := rules.Start(rules.Standard), map[uint64]bool{}
		for _, m := range g.Moves[:min(len(g.Moves), defaultPlies)] {
			if want[p.Key()] == nil {
				want[p.Key()] = map[string]int{}
			}
			if !seen[p.Key()] {
				want[p.Key()][m.String()]++
			}
			seen[p.Key()] = true
			p.Play(m, &p)
		}
	}
	tree, got := build(t, games...), map[uint64]map[string]int{}
	for _, visits := range tree.frequent(1) {
		node := tree.node(visits)
		for _, e := range node.Moves {
			if got[node.Key] == nil {
				got[node.Key] = map[string]int{}
			}
			got[node.Key][e.Move] = e.Games
		}
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the tree's %d positions differ from the %d counted", len(got), len(want))
	}
	reached := map[uint64]bool{tree.Root().Key: true}
	for _, node := range tree.Top(50) {
		if !reached[node.Key] || find(t, tree, node.Line).Key != node.Key {
			t.Fatalf("%s follows from no earlier node, or is not its position", node.Line)
		}
		for _, e := range node.Moves {
			reached[e.To] = true
		}
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	g := testgames.Line(t, "+P8/9/9/9/4K4/9/9/8p/9 b - 1 moves 9a9b", rules.SenteWins)
	var out bytes.Buffer
	if err := build(t, g).Table(1).WriteCSV(&out); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&out).ReadAll()
	if err != nil || len(rows) != 2 {
		t.Fatal(rows, err)
	}
	want := "standard,sfen " + g.Start + ",sfen " + g.Start + ",0,9a9b,1,1,0,1,1,0,0,0,1,0.021462,1,,,0"
	if got := strings.Join(rows[1], ","); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestIllegalMoveIsRefused(t *testing.T) {
	g := testgames.Line(t, "startpos moves 1g1f 1c1d", rules.Draw)
	g.Moves[1] = g.Moves[0]
	if _, err := Build(t.Context(), []dataset.Game{g}, Options{}); !input.IsBad(err) || !strings.Contains(err.Error(), "1g1f at ply 2") {
		t.Errorf("got %v", err)
	}
}
