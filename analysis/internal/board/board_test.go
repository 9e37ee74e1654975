package board

import (
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func lastFrame(t *testing.T, position string, r rules.Rules) Frame {
	t.Helper()
	g, err := rules.ParseGame(position, r)
	if err != nil {
		t.Fatal(err)
	}
	return LineOf(g).Frames[g.Plies()]
}

func TestNames(t *testing.T) {
	const open = "l8/9/2p6/2P6/4K4/9/9/8+B/9 b G 1 moves "
	for position, want := range map[string]string{
		"startpos moves 2g2f":      "P-2f",
		"startpos moves 6i5h":      "G6i-5h",
		"startpos moves 6i7h":      "G-7h",
		"startpos moves 7g7f 5e4e": "K-4e",
		open + "7d7c+":             "Px7c+",
		open + "7d7c":              "Px7c=",
		open + "G*1a":              "G*1a",
		open + "1h1g":              "+B-1g",
	} {
		if got := lastFrame(t, position, rules.Standard).Name; got != want {
			t.Errorf("%s is named %s, want %s", position, got, want)
		}
	}
}

func TestFramesHoldWhatAnSFENDoesNot(t *testing.T) {
	const stepAside = "5r3/9/9/9/4K4/9/9/9/4R4 w - 1 moves 5e4e"
	for r, barred := range map[rules.Rules]string{rules.Standard: "", rules.Ko: "4e5e"} {
		if f := lastFrame(t, stepAside, r); f.Barred != barred || !f.Check {
			t.Errorf("under %s: %+v, want check, and %q barred", r, f, barred)
		}
	}
	f := lastFrame(t, "startpos moves"+strings.Repeat(" 2h3h 8b7b 3h2h 7b8b", 3), rules.Standard)
	if f.Result != "draw" || f.Termination != "repetition" {
		t.Errorf("the fourth occurrence is %+v", f)
	}
}

func TestEveryScoreIsSentes(t *testing.T) {
	tree, err := openings.Build(t.Context(), []dataset.Game{
		testgames.Line(t, "startpos moves 2g2f 8c8d 2f2e", rules.SenteWins, 10, -20, 30),
		testgames.Line(t, "startpos moves 2g2f 8c8d 1g1f", rules.SenteWins, 10, -20, 50),
		testgames.Line(t, "startpos moves 2g2f 8c8d 9g9f", rules.Draw),
	}, openings.Options{})
	if err != nil {
		t.Fatal(err)
	}
	byGote := tree.Find(tree.Root().Moves[0].To)
	for _, node := range []openings.Node{tree.Root(), byGote} {
		table, err := TableOf(node, rules.Standard)
		if err != nil {
			t.Fatal(err)
		}
		row, want := table.Rows[0], []int{20, 40}[node.Ply]
		if row.Sente != 2 || row.Gote != 0 || row.Unfinished != 1 || row.Draws != 0 || *row.Engine != want || *row.Minimax <= 0 {
			t.Errorf("ply %d: %+v with the engine at %d, want two wins for Sente and %d", node.Ply, row, *row.Engine, want)
		}
		if value, low, high := row.Score[0], row.Score[1], row.Score[2]; value != 0.833333 || low >= value || high <= value {
			t.Errorf("ply %d: the score is %v, want 5/6 inside its interval", node.Ply, row.Score)
		}
	}
	stored := tree.Game(0)
	g, err := GameOf(stored, rules.Standard, 2)
	if err != nil || g.Plies != 3 || len(g.Frames) != 3 || len(g.Scores) != 2 || *g.Scores[0] != 10 || *g.Scores[1] != 20 {
		t.Errorf("the first two plies are %+v, %v", g, err)
	}
}
