package selfplay

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

const testBook = `#YANEURAOU-DB2016 1.00
sfen ` + rules.StartSFEN + `
2g2f none 0 1 3
9g9f none 0 1 1
1g1f none 0 1 0
sfen lnsg1gsnl/1r5b1/ppppppppp/9/4K4/7P1/PPPPPPP1P/1B5R1/LNSG1GSNL w - 2
8c8d none 0 1 1
`

func TestOpeningPliesAreMarked(t *testing.T) {
	list := writeFile(t, "\uFEFF# two lines\r\nstartpos moves 2g2f 8c8d # a remark\r\n\r\n\"startpos moves 9g9f 1c1d\"\r\n")
	for _, c := range []struct {
		start           string
		opening         Opening
		random, inAll   int
		begins0, begin1 string
	}{
		{"", Opening{}, 0, sampledPlies, "", ""},
		{"", Opening{Policy: "RANDOM"}, randomPlies, randomPlies, "", ""},
		{"startpos moves 2g2f", Opening{Policy: Random, Plies: 2}, 3, 3, "[2g2f", "[2g2f"},
		{"startpos moves 2g2f", Opening{Plies: None}, 1, 1, "[2g2f", "[2g2f"},
		{"", Opening{Policy: list, Plies: 3}, 2, 5, "[2g2f 8c8d", "[9g9f 1c1d"},
	} {
		o := quick(t, 4)
		o.Start, o.Opening = c.start, c.opening
		_, games := played(t, o)
		for i, g := range games {
			unscored := slices.IndexFunc(g.Scores, func(s int16) bool { return s != dataset.NoScore })
			if g.RandomPlies != c.random || unscored != c.random || g.OpeningPlies != min(c.inAll, len(g.Moves)) ||
				g.Start != rules.StartSFEN || !strings.HasPrefix(fmt.Sprint(g.Moves), []string{c.begins0, c.begin1}[i%2]) {
				t.Errorf("%+v: got %+v", c, g)
			}
		}
	}
}

func TestBookLinesAreFollowedByTheirCounts(t *testing.T) {
	o := quick(t, 200)
	o.Opening, o.MaxPlies = Opening{Policy: writeFile(t, testBook)}, 3
	_, games := played(t, o)
	lines := map[string]int{}
	for _, g := range games {
		lines[fmt.Sprint(g.Moves[:g.RandomPlies])]++
		if g.Termination != rules.MaxPlies || g.Result != rules.Draw || len(g.Moves) != 3 {
			t.Fatalf("got %+v, want a game stopped after 3 plies", g)
		}
	}
	if main := lines["[2g2f 8c8d]"]; main < 130 || main > 170 || main+lines["[9g9f]"] != 200 {
		t.Errorf("got the lines %v, want two, played 3 to 1", lines)
	}
}

func TestNearlyAllGamesDiffer(t *testing.T) {
	o := quick(t, 200)
	o.MaxPlies = sampledPlies
	_, games := played(t, o)
	distinct := map[string]bool{}
	for _, g := range games {
		distinct[fmt.Sprint(g.Moves)] = true
	}
	if len(distinct) < 196 {
		t.Errorf("only %d of 200 sampled openings differ", len(distinct))
	}
}

func TestSamplingPassesOverBlunders(t *testing.T) {
	// Sente's pawn can take a rook, and no other move comes near that.
	game := must(rules.ParseGame("g7K/9/9/4r4/4P4/9/9/9/G8 b - 1", rules.Standard))
	e := must(engine.New(engine.Options{Weights: must(eval.Load("material")), HashKB: engine.HashFor(1000)}))
	opening := must(Opening{}.resolve(false, false))
	for i := range 20 {
		e.NewGame()
		if move, _ := opening.sample(t.Context(), e, game, engine.Limits{Nodes: 1000}, newRandomSource(1, i)); move.String() != "5e5d" {
			t.Fatalf("sampled %v", move)
		}
	}
}

// If this fails on purpose, raise playVersion.
func TestRandomChoicesAreFixed(t *testing.T) {
	job := must(NewJob(Setup{Seed: new(uint64(7)), Opening: Opening{Policy: Random}}, Player{Limits: Limits{Nodes: 1}}))
	got := fmt.Sprint(DeriveSeed(7, "generation", 3), must(job.selfPlayOpening(5, newRandomSource(7, 5))).Moves())
	if want := "2093459538861171 [9i9h 4c4d 9g9f 4a5a 2h4h 8b9b 4h1h 5a4b]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if DeriveSeed(7, "a", "b") == DeriveSeed(7, "ab") || DeriveSeed(7, 1, 23) == DeriveSeed(7, 12, 3) {
		t.Error("labels run together")
	}
}
