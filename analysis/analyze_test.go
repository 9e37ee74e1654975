package analysis

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func summarize(t *testing.T, games ...dataset.Game) *Summary {
	t.Helper()
	s, err := (&Collection{Games: games}).Summarize(t.Context(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFiguresOfKnownGames(t *testing.T) {
	s := summarize(t,
		testgames.Line(t, "4K4/9/4P4/9/p8/9/9/9/9 w G 1 moves 9e9f G*5b", rules.Ongoing),
		testgames.Line(t, "4r4/9/9/9/4K4/9/9/9/5R3 b - 1 moves "+strings.Repeat("5e4e 4e5e ", 3), rules.Ongoing),
		testgames.Line(t, "startpos moves "+strings.Repeat("2h3h 8b7b 3h2h 7b8b ", 3), rules.Ongoing),
		testgames.Line(t, "startpos moves 1g1f 1c1d 1f1e 1d1e", rules.Draw))
	if s.SenteWins != 2 || s.GoteWins != 0 || s.Draws != 1 || s.Unfinished != 1 || s.King[4].Square != "5a" || !s.TooLittle {
		t.Errorf("got %+v", s)
	}
	for name, c := range map[string][2]float64{
		"score":        {s.SenteScore.Value, 0.75},
		"draw rate":    {s.DrawRate.Value, 0.25},
		"mean length":  {s.Length.Mean.Value, 6},
		"median":       {s.Length.Median.Value, 5},
		"checks":       {s.Play.Checks.Value, 7.0 / 24},
		"King moves":   {s.Play.KingMoves.Value, 6.0 / 24},
		"drops":        {s.Play.Drops.Value, 1.0 / 24},
		"captures":     {s.Play.Captures.Value, 1.0 / 24},
		"cross-checks": {float64(s.Play.CrossChecks.Longest), 6},
		"check run":    {float64(s.Play.CheckRuns.Longest), 3},
		"King on 5a":   {s.King[4].Time.Value, 3.0 / 28},
		"King on 4e":   {s.King[4*9+5].Time.Value, 3.0 / 28},
		"mated on 5a":  {s.King[4].MateShare.Value, 1},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
	if s.Samples[0].Kind != "shortest" || s.Samples[0].ID != 0 || len(s.Samples) != 7 || s.Drama.Comebacks.Known() {
		t.Errorf("samples %+v, drama %+v", s.Samples, s.Drama)
	}
	start := rules.Start(rules.Standard)
	if got := summarize(t, testgames.Line(t, "startpos moves 1g1f", rules.Draw)).Play.Branching.Value; got != float64(len(start.LegalMoves())) {
		t.Errorf("branching %v", got)
	}
}

func TestDrama(t *testing.T) {
	const line = "startpos moves 1g1f 1c1d 2g2f 2c2d 9g9f 9c9d 8g8f 8c8d"
	// For Sente: 0, 600, 100, −250, 300, −100, −400, −900.
	comeback := testgames.Line(t, line, rules.GoteWins, 0, -600, 100, 250, 300, 100, -400, 900)
	smooth := testgames.Line(t, line, rules.SenteWins, 0, 0, 200, -300, 400, -500, 600, -700)
	d := summarize(t, comeback, smooth).Drama
	if d.LeadChanges.Value != 1.5 || d.Comebacks.Value != 0.5 || d.DecidedPly.Value != 4 || d.DecidedShare.Value != 0.5 {
		t.Errorf("got %+v", d)
	}
}

func TestCopiesAreOnePieceOfEvidence(t *testing.T) {
	s := summarize(t, slices.Repeat([]dataset.Game{testgames.Line(t, "startpos moves 1g1f", rules.SenteWins)}, 40)...)
	if s.Games != 40 || s.DistinctGames != 1 || s.SenteScore != stats.Score(1, 0, 0, 1) || !s.TooLittle || len(s.Warnings) != 1 {
		t.Errorf("got %+v", s)
	}
}

// planted returns short random games from starts, which Sente wins with the
// chance that odds gives for the start's number and the first move.
func planted(t *testing.T, n int, starts []string, odds func(start int, first string) float64) []dataset.Game {
	random, games := rand.New(rand.NewPCG(5, 6)), make([]dataset.Game, n)
	for i := range games {
		start := random.IntN(len(starts))
		g, _ := rules.ParseGame(starts[start], rules.Standard)
		for g.Plies() < 5 && g.Result() == rules.Ongoing {
			moves := g.Position().LegalMoves()
			_ = g.Play(moves[random.IntN(len(moves))])
		}
		result := rules.GoteWins
		if random.Float64() < odds(start, g.Moves()[0].String()) {
			result = rules.SenteWins
		}
		games[i] = testgames.Line(t, g.String(), result)
	}
	return games
}

func TestPlantedPieceValuesAreRecovered(t *testing.T) {
	starts := []string{rules.StartSFEN, strings.Replace(rules.StartSFEN, "1r5b1", "7b1", 1), strings.Replace(rules.StartSFEN, "1B5R1", "7R1", 1)}
	logits := []float64{0.2, 0.2 + 1.5, 0.2 - 0.5}
	s := summarize(t, planted(t, 3000, starts, func(start int, _ string) float64 { return 1 / (1 + math.Exp(-logits[start])) })...)
	for i, logit := range map[int]float64{5: 0.5, 6: 1.5} {
		if v := s.PieceValues[i]; !(v.Board.Margin() < 50) || v.Board.Excludes(logit*stats.EloPerLogit) || v.Hand.Known() {
			t.Errorf("got %+v, planted %.0f", v, logit*stats.EloPerLogit)
		}
	}
}

func TestOnlyARealBestMoveIsCrowned(t *testing.T) {
	rank := func(odds map[string]float64) FirstMoves {
		return summarize(t, planted(t, 4000, []string{"startpos"}, func(_ int, first string) float64 { return 0.7 + odds[first] })...).FirstMoves
	}
	if f := rank(nil); f.Differ || len(f.Best) != f.Ranked || f.Ranked < 20 {
		t.Errorf("equal moves: differ %v, best %v", f.Differ, f.Best)
	}
	if f := rank(map[string]float64{"2g2f": 0.3, "1g1f": -0.25}); !slices.Equal(f.Best, []string{"2g2f"}) || f.Fairest[0] != "1g1f" {
		t.Errorf("best %v, fairest %v", f.Best, f.Fairest)
	}
}

func TestFirstMovesFollowTheStartsOwnMoves(t *testing.T) {
	c := Collection{Conditions: Conditions{Start: "startpos moves 1g1f"}, Games: []dataset.Game{testgames.Line(t, "startpos moves 1g1f 1c1d", rules.GoteWins)}}
	s, err := c.Summarize(t.Context(), Options{})
	if err != nil || s.FirstMoves.Mover != "gote" || s.FirstMoves.Moves[0].Move != "1c1d" || s.FirstMoves.Moves[0].Wins != 1 {
		t.Errorf("got %+v, %v", s.FirstMoves, err)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	dir := testgames.Write(t, testgames.Spec(1), testgames.Random(600, 1, rules.Standard))
	var texts [][]byte
	for _, workers := range []int{1, 5} {
		s, err := Analyze(t.Context(), []string{dir}, Options{Workers: workers})
		if err != nil {
			t.Fatal(err)
		}
		text, err := json.Marshal([]any{s, s.Tree.Top(100)})
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text)
	}
	if !bytes.Equal(texts[0], texts[1]) {
		t.Error("one worker and five give different figures")
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := Analyze(stopped, []string{dir}, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after an interrupt", err)
	}
}

func BenchmarkSummarize(b *testing.B) {
	c := Collection{Games: testgames.Random(5000, 1, rules.Standard)}
	for b.Loop() {
		if _, err := c.Summarize(b.Context(), Options{Workers: 1}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*len(c.Games))/b.Elapsed().Seconds(), "games/s")
}
