package analysis

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

func summarizeAs(t *testing.T, opening string, o Options, games []dataset.Game) *Summary {
	t.Helper()
	c := Conditions{Kind: dataset.KindSelfplay, Start: "startpos", Opening: opening}
	s, err := (&Collection{Conditions: c, Games: games}).Summarize(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// onLines returns ten different games on each of some lines. The lines are first
// moves, after a shared opening. Sente wins with the chance that each line gives.
func onLines(t *testing.T, shared string, random *rand.Rand, chances []float64) (games []dataset.Game) {
	t.Helper()
	for line, chance := range chances {
		for i := range 10 {
			g, err := rules.ParseGame("startpos "+shared, rules.Standard)
			if err != nil {
				t.Fatal(err)
			}
			opening := g.Plies() + 1
			for _, choice := range []int{line, i, i} {
				moves := g.Position().LegalMoves()
				_ = g.Play(moves[choice%len(moves)]) // it was generated as legal
			}
			game := dataset.Game{Start: rules.StartSFEN, Moves: g.Moves(), OpeningPlies: opening, Result: rules.GoteWins, Termination: rules.Resignation}
			if random.Float64() < chance {
				game.Result = rules.SenteWins
			}
			games = append(games, game)
		}
	}
	return games
}

func TestIntervalsOfTheoryGamesCountLines(t *testing.T) {
	games := onLines(t, "", rand.New(rand.NewPCG(1, 2)), slices.Repeat([]float64{0, 1}, 10))
	byLine, byGame := summarizeAs(t, "theory", Options{}, games), summarizeAs(t, "sampled", Options{}, games)
	if byLine.Lines != 20 || byLine.EffectiveGames != 20 || byGame.Lines != 0 || byGame.EffectiveGames < 150 {
		t.Errorf("%d lines worth %.1f games; as sampled games they are worth %.1f", byLine.Lines, byLine.EffectiveGames, byGame.EffectiveGames)
	}
	if v := byLine.Variety[2]; v.EffectiveLines.Low > float64(v.Lines)+1e-6 {
		t.Errorf("%d lines are at least %.1f effective ones", v.Lines, v.EffectiveLines.Low)
	}
	if byLine.SenteScore.Margin() < 2.5*byGame.SenteScore.Margin() || byLine.SenteWinRate.Margin() < 2.5*byGame.SenteWinRate.Margin() {
		t.Errorf("by line %+v, by game %+v", byLine.SenteScore, byGame.SenteScore)
	}
}

func TestOnlyTheBuiltinTheorySpeaksOfTheGame(t *testing.T) {
	builtin, err := theory.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		kind                  dataset.Kind
		opening, hash, margin string
		want                  Evidence
	}{
		{dataset.KindSelfplay, "theory", builtin.Hash(), "200", OfBuiltinTheory},
		{dataset.KindSelfplay, "theory", theory.EarlierHash, "200", OfBuiltinTheory},
		{dataset.KindSelfplay, "theory", builtin.Hash(), "2000", OfGames},
		{dataset.KindSelfplay, "theory", "another", "200", OfGames},
		{dataset.KindSelfplay, "sampled", "", "200", OfGames},
		{dataset.KindMatch, "theory", builtin.Hash(), "200", OfGames},
	} {
		got, err := Conditions{Kind: c.kind, Opening: c.opening, Settings: map[string]string{"theory": c.hash, "margin": c.margin}}.evidence()
		if err != nil || got != c.want {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

// This takes the whole way from games to a summary, where package stats tests the formulas.
func TestCoverageOfASummaryByLine(t *testing.T) {
	const trials = 100
	random := rand.New(rand.NewPCG(3, 4))
	games, covered := onLines(t, "", random, make([]float64, 20)), 0
	for range trials {
		for line := range slices.Chunk(games, 10) {
			chance := 0.15 + 0.8*random.Float64()
			for i := range line {
				if line[i].Result = rules.GoteWins; random.Float64() < chance {
					line[i].Result = rules.SenteWins
				}
			}
		}
		covered += oneIf(!summarizeAs(t, "theory", Options{Plies: 1}, games).SenteScore.Excludes(0.55))
	}
	if covered < 90 || covered == trials {
		t.Errorf("%d of %d intervals hold the truth", covered, trials)
	}
}

func TestSharedOpeningIsWarnedOf(t *testing.T) {
	const shared = "moves 1g1f 1c1d 9g9f 9c9d"
	warned := func(s *Summary) bool {
		return slices.ContainsFunc(s.Warnings, func(w string) bool { return strings.Contains(w, "share their first 4 plies, P-1f P-1d P-9f P-9d,") })
	}
	random, even := rand.New(rand.NewPCG(1, 2)), slices.Repeat([]float64{0.5}, 5)
	games := onLines(t, shared, random, even)
	for _, opening := range []string{"sampled", "theory"} {
		if s := summarizeAs(t, opening, Options{}, games); !warned(s) {
			t.Errorf("%s: the warnings are %q", opening, s.Warnings)
		}
	}
	cells := []Cell{
		{Summary: summarizeAs(t, "theory", Options{}, games)},
		{Summary: summarizeAs(t, "theory", Options{}, onLines(t, "moves 1g1f 9c9d", random, even))},
	}
	if text := DescribeStudy(cells); !strings.HasSuffix(text, "Most games begin P-1f.") {
		t.Errorf("a study says: %s", text)
	}
	if s := summarizeAs(t, "sampled", Options{}, append(onLines(t, "", random, even), games...)); s.SharedLine != nil {
		t.Errorf("half the games share %+v", s.SharedLine)
	}
	for i := range games {
		games[i].RandomPlies = 4
	}
	if s := summarizeAs(t, "sampled", Options{}, games); s.SharedLine != nil {
		t.Errorf("given moves count as chosen: %+v", s.SharedLine)
	}
}

func TestDramaByChance(t *testing.T) {
	const line = "startpos moves 1g1f 1c1d 2g2f 2c2d"
	if ahead := eval.WinningChance(byChance.comeback); ahead < ClearChance || eval.WinningChance(byChance.comeback-1) >= ClearChance {
		t.Fatalf("the threshold is a chance of %v", ahead)
	}
	deep := int16(byChance.comeback)
	s := summarize(t, testgames.Line(t, line, rules.SenteWins, -500, 0, deep, -deep), testgames.Line(t, line, rules.SenteWins, -deep, 0, 0, -deep))
	if d := s.DramaByChance; s.Drama.Comebacks.Value != 1 || d.Comebacks.Value != 0.5 || d.LeadChanges.Value != 0.5 || d.DecidedPly.Value != 2.5 {
		t.Errorf("by chance %+v, by score %+v", d, s.Drama)
	}
}

func TestForcedEndingsAreCounted(t *testing.T) {
	// Sente has one pawn, and so one move.
	forced := testgames.Line(t, "8g/9/9/9/K8/9/8P/9/9 b - 1 moves 1g1f", rules.SenteWins)
	free := testgames.Line(t, "startpos moves 1g1f", rules.SenteWins)
	start, err := rules.ParseSFEN(forced.Start, rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	if got := summarize(t, forced, free).Ending("resignation"); start.CountMoves() != 1 || got.Games != 2 || got.Forced != 1 {
		t.Errorf("%d moves, %+v", start.CountMoves(), got)
	}
}

func TestWeightsOfOtherRulesAreWarnedOf(t *testing.T) {
	for i, c := range []struct {
		rules   rules.Rules
		weights dataset.Weights
		want    int
	}{
		{rules.MutualDraw, dataset.Weights{Name: "nnue"}, 1},
		{rules.Standard, dataset.Weights{Name: "mine", OtherRules: true}, 1},
		{rules.Standard, dataset.Weights{Name: "nnue"}, 0},
		{rules.Ko, dataset.Weights{Name: "material"}, 0},
	} {
		spec := testgames.Spec(1)
		spec.Rules, spec.Weights = c.rules, []dataset.Weights{c.weights}
		s, err := Analyze(t.Context(), []string{testgames.Write(t, spec, testgames.Random(2, 1, c.rules))}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Count(fmt.Sprint(s.Warnings), "trained under other rules"); got != c.want {
			t.Errorf("case %d: %q", i, s.Warnings)
		}
	}
}

func TestTheoryGivesValuesAndTraps(t *testing.T) {
	builtin, err := theory.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	c := Collection{
		Conditions: Conditions{Kind: dataset.KindSelfplay, Start: "startpos", Opening: "theory", Settings: map[string]string{"theory": builtin.Hash()}},
		Games:      testgames.Random(3, 1, rules.Standard),
	}
	s, err := c.Summarize(t.Context(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if s.Theory == nil || len(s.Theory.Moves) != 29 || s.Theory.SenteValue != s.Theory.Moves[0].Value || len(s.Traps) == 0 {
		t.Fatalf("theory %+v, traps %+v", s.Theory, s.Traps)
	}
	for _, trap := range s.Traps {
		game, err := rules.ParseGame(trap.Line, rules.Standard)
		if err == nil {
			_, err = game.PlayText(trap.Move + " " + strings.Join(trap.Refutation, " "))
		}
		if err != nil || trap.Theory.Value >= trap.Theory.BestValue || len(trap.Refutation) == 0 {
			t.Errorf("trap %+v: %v", trap, err)
		}
	}
	material, err := eval.Load("material")
	if err != nil {
		t.Fatal(err)
	}
	other, _, err := theory.Grow(t.Context(), theory.Options{Out: filepath.Join(t.TempDir(), "t"), Weights: material, Nodes: 10, Positions: 1})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := c.Summarize(t.Context(), Options{Theory: other}); !input.IsBad(err) {
		t.Errorf("another theory gives %v", err)
	}
}

func TestShallowTheoryIsWarnedOf(t *testing.T) {
	builtin, err := theory.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	start, _ := builtin.Explore(builtin.Start())
	verdict := fmt.Sprintf("gives Sente a winning chance of %.0f%% after P-2f.", 100*eval.WinningChance(start.Value))
	for _, c := range []struct {
		rules     rules.Rules
		start     string
		positions int
		want      bool
	}{
		{rules.Standard, "startpos", builtin.Positions()/2 - 1, true},
		{rules.Standard, "startpos", builtin.Positions()/2 + 1, false},
		{rules.Ko, "startpos", 1000, false},
		{rules.Standard, "startpos moves 7g7f", 1000, false},
	} {
		settings := map[string]string{"theory-positions": fmt.Sprint(c.positions), "theory-nodes": fmt.Sprint(builtin.Spec().Nodes)}
		games := Collection{
			Conditions: Conditions{Kind: dataset.KindSelfplay, Rules: c.rules, Start: c.start, Opening: "theory", Settings: settings},
			Games:      testgames.Random(3, 1, c.rules),
		}
		s, err := games.Summarize(t.Context(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(fmt.Sprint(s.Warnings), verdict) != c.want {
			t.Errorf("%+v: %q", c, s.Warnings)
		}
	}
}
