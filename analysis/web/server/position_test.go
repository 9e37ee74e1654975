package server

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func TestMovesKnowTheirHistory(t *testing.T) {
	s := start(t, Options{})
	find := func(at positionRequest, move string) (board.Frame, bool) {
		moves := ask[positionResponse](t, s, "position", at).Moves
		if i := slices.IndexFunc(moves, func(f board.Frame) bool { return f.Move == move }); i >= 0 {
			return moves[i], true
		}
		return board.Frame{}, false
	}
	for r, want := range map[rules.Rules]bool{rules.Standard: true, rules.Ko: false} {
		if _, offered := find(positionRequest{"5r3/9/9/9/4K4/9/9/9/4R4 w - 1 moves 5e4e", r}, "4e5e"); offered != want {
			t.Errorf("under %s, the step back is offered: %v", r, offered)
		}
	}
	circles := "startpos moves" + strings.Repeat(" 2h3h 8b7b 3h2h 7b8b", 3)
	if f, _ := find(positionRequest{Position: strings.TrimSuffix(circles, " 7b8b")}, "7b8b"); f.Termination != "repetition" {
		t.Errorf("the move that completes a repetition is %+v", f)
	}
	if _, offered := find(positionRequest{Position: circles}, "2h3h"); offered {
		t.Error("a move is offered after the ending")
	}
}

func TestExplorer(t *testing.T) {
	games := someGames(t)
	s := start(t, Options{Datasets: []string{games, games}})
	merged := ask[positionResponse](t, s, "position", positionRequest{Position: "startpos moves 1g1f 8c8d 2g2f"})
	if table := merged.Table; table == nil || table.Games != 2 || len(table.Rows) != 2 || table.Rows[0].Sente != 1 || table.Rows[1].Gote != 1 {
		t.Errorf("two orders of moves give %+v", table)
	}
	if e := merged.Examples; len(e) != 2 || e[0].Name != "P-8e" || e[1].ID != 1 {
		t.Errorf("the examples are %+v", e)
	}
	for _, at := range []positionRequest{{"startpos", rules.Ko}, {"startpos moves 9g9f", rules.Standard}} {
		if table := ask[positionResponse](t, s, "position", at).Table; table != nil {
			t.Errorf("%v has the table %+v", at, table)
		}
	}
}

func TestEveryGameCanBeFound(t *testing.T) {
	first, second := someGames(t), testgames.Write(t, testgames.Spec(2), testgames.Random(60, 2, rules.Standard))
	s := start(t, Options{Datasets: []string{first, second}})
	if last := ask[gamesResponse](t, s, "games", gamesRequest{Skip: pageGames}); last.Total != 63 || len(last.Games) != 13 || last.Games[12].Index != 59 {
		t.Errorf("the last page is %+v", last)
	}
	twins := ask[gamesResponse](t, s, "games", gamesRequest{Index: new(0)}).Games
	if len(twins) != 2 || twins[0].Dataset != first || twins[1].Dataset != second || twins[1].ID != 3 {
		t.Errorf("the games numbered 0 are %+v", twins)
	}
	for want, request := range map[int]gamesRequest{1: {Index: new(2), Termination: "max_plies"}, 0: {Termination: "max_plies", Result: "draw"}} {
		found := ask[gamesResponse](t, s, "games", request).Games
		if got := len(slices.DeleteFunc(found, func(g listedGame) bool { return g.Dataset != first })); got != want {
			t.Errorf("%+v finds %d games, want %d", request, got, want)
		}
	}
	if g := ask[gameResponse](t, s, "game", gameRequest{0}); len(g.Frames) != 5 || g.Frames[4].Name != "P-8e" || *g.Scores[3] != 40 {
		t.Errorf("game 0 is %+v", g)
	}
}

func TestCrowdedPositionsAreReady(t *testing.T) {
	games := slices.Repeat([]dataset.Game{testgames.Line(t, "startpos moves 2g2f 8c8d", rules.SenteWins)}, cacheFromGames)
	l, err := newDatabase(t.Context(), &analysis.Collection{Games: games}, analysis.Options{})
	if err != nil || len(l.nodes) != 3 {
		t.Fatalf("%v, or not three positions are ready", err)
	}
	for key, ready := range l.nodes {
		if fresh := l.tree.Find(key); !reflect.DeepEqual(ready, fresh) {
			t.Errorf("ready is %+v, and fresh %+v", ready, fresh)
		}
	}
}

// BenchmarkClick times the server's whole answer to a click in the explorer, over
// HTTP, on a tree of 100,000 games. Most-games is the worst case: the position of
// the main line with the most games that is not summed up beforehand.
func BenchmarkClick(b *testing.B) {
	s := start(b, Options{})
	var err error
	games := &analysis.Collection{Games: testgames.Random(100_000, 1, rules.Standard)}
	if s.database, err = newDatabase(b.Context(), games, analysis.Options{}); err != nil {
		b.Fatal(err)
	}
	line := []positionRequest{{Position: "startpos moves"}}
	worst := 0
	for len(line) <= 20 {
		at := line[len(line)-1]
		table := ask[positionResponse](b, s, "position", at).Table
		if table.Games >= cacheFromGames {
			worst = len(line)
		}
		if len(table.Rows) == 0 {
			break
		}
		line = append(line, positionRequest{Position: at.Position + " " + table.Rows[0].Frame.Move})
	}
	for i, name := range []string{"start", "most-games", "deep"} {
		body := fmt.Sprintf(`{"position": %q}`, line[[]int{0, worst, len(line) - 1}[i]].Position)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				post(b, s, "position", body)
			}
		})
	}
}
