package report

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func TestALoneFirstMoveIsNamed(t *testing.T) {
	var only analysis.FirstMove
	only.Name, only.Games = "P-7f", 20
	got := bestMoves(&analysis.Summary{
		Conditions: analysis.Conditions{Opening: "sampled"}, Games: 20, FirstMoves: analysis.FirstMoves{Moves: []analysis.FirstMove{only}, Ranked: 1},
	})
	if !strings.Contains(got, "Every game had the first move P-7f") || !strings.Contains(got, "--margin") {
		t.Errorf("got %q", got)
	}
}

func TestAStartsMovesAreNoFirstMoves(t *testing.T) {
	const start = "startpos moves 2g2f"
	s := summaryOf(t, analysis.Conditions{Start: start},
		testgames.Line(t, start+" 1c1d", rules.SenteWins), testgames.Line(t, start+" 9c9d", rules.SenteWins))
	s.TooLittle, s.SenteScore = false, stats.Score(90, 0, 10, 100)
	if text := BalanceText(s, nil); !strings.Contains(text, "In these games, Sente does better after P-2f.") || strings.Contains(text, "first move") {
		t.Errorf("got\n%s", text)
	}
	if page := written(t, s, Options{}); !regexp.MustCompile(`"root":\{[^\]]*"move":"2g2f"`).MatchString(page) || !strings.Contains(page, `"ply":1}`) {
		t.Error("the boards open before the start's move")
	}
}

func TestReasonsAreTrue(t *testing.T) {
	games := testgames.Random(40, 1, rules.Standard)
	for i := range games {
		games[i].Scores, games[i].Result, games[i].Termination = nil, rules.Draw, rules.Agreed
	}
	page := scripts.ReplaceAllString(written(t, summaryOf(t, analysis.Conditions{Kind: dataset.KindImport}, games...), Options{}), "")
	for text, want := range map[string]bool{
		"no engine scores": true, "no won game": true, "No game ended in checkmate": true,
		"(too few games)": false, "--margin": false, "0 checkmates": false,
	} {
		if strings.Contains(page, text) != want {
			t.Errorf("the page has %q: %v", text, !want)
		}
	}
}

// onLines returns random games that count as those of a theory with a few lines.
func onLines(t *testing.T, games, openingPlies int) *analysis.Summary {
	played := slices.DeleteFunc(testgames.Random(games, 1, rules.Standard), func(g dataset.Game) bool { return len(g.Moves) <= openingPlies })
	for i := range played {
		g := &played[i]
		g.OpeningPlies, g.RandomPlies, g.Result, g.Termination = openingPlies, openingPlies, rules.Win(rules.Color(min(1, i%3))), rules.Resignation
	}
	return summaryOf(t, analysis.Conditions{Kind: dataset.KindSelfplay, Opening: "theory"}, played...)
}

func TestPagesGiveTheTrueReason(t *testing.T) {
	imported := analysis.Conditions{Kind: dataset.KindImport}
	line := func(position string, result rules.Result) dataset.Game { return testgames.Line(t, position, result) }
	first, other := line("startpos moves 1g1f", rules.Draw), line("8l/9/9/9/4K4/9/9/9/L8 b - 1 moves 9i9h", rules.SenteWins)
	for name, c := range map[string]struct {
		summary   *analysis.Summary
		want, not string
	}{
		"few games":    {summaryOf(t, imported, first), "too few games to measure it", "have no moves"},
		"no result":    {summaryOf(t, imported, first, first), "2 games came without a result", "ply limit"},
		"mixed starts": {summaryOf(t, imported, first, first, other), "From the commonest, the only first move played was P-1f", "Every game had"},
		"few lines":    {onLines(t, 150, 1), "No piece has a value: too few lines", "in surplus in"},
		"no draws":     {onLines(t, 150, 2), "There is no draw in 150 games on", "0.0% to"},
		"one line":     {onLines(t, 60, 0), "Sente scores 33.3% over 60 games", "99.9"},
	} {
		text := scripts.ReplaceAllString(written(t, c.summary, Options{}), "") + BalanceText(c.summary, nil)
		if name == "no draws" {
			text = BalanceText(c.summary, nil)
		}
		if !strings.Contains(text, c.want) || strings.Contains(text, c.not) {
			t.Errorf("%s: want %q and not %q, with\n%s", name, c.want, c.not, BalanceText(c.summary, nil))
		}
	}
}

func TestIntervalsSaySomething(t *testing.T) {
	for want, got := range map[string]string{
		"0.0%":                    percent.estimate(stats.Rate(0, 1200, 31)),
		"0.0% (0.0% to 0.3%)":     percent.estimate(stats.Rate(0, 1200, 1200)),
		"0.000% to 0.004%":        percent.interval(stats.Rate(0, 1e5, 1e5)),
		"75.0%":                   percent.estimate(stats.Score(900, 0, 300, 1)),
		"+191":                    elo.estimate(stats.Score(900, 0, 300, 1).Map(stats.Elo)),
		"95.0% (60.0% to 100.0%)": percent.estimate(stats.Estimate{Value: 0.95, Low: 0.6, High: 0.9999999}),
		"at least +100":           elo.estimate(stats.Estimate{Value: math.Inf(1), Low: 100, High: math.Inf(1)}),
		"62.3%":                   percent.value(249.0 / 400),
		"83":                      whole.value(82.5),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRareSharesAndJudgedCyclesAreReadable(t *testing.T) {
	for want, got := range map[string]string{
		"0.04%": percent.value(1.0 / 2399), "99.96%": percent.value(2398.0 / 2399), "0.0%": percent.value(0), "50.0%": percent.value(0.5),
		"wins a cycle": engineScore(30998), "loses a cycle": engineScore(-30996), "wins in 3": engineScore(31997),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASmallStudyLeadsWithItsLargestEffect(t *testing.T) {
	for games, want := range map[int]string{
		20: "\nThe draw rate changes with the rules: by +100.0 points for mutual-draw.",
		4:  "No difference was tested",
	} {
		study := &analysis.Study{}
		for _, set := range []rules.Rules{rules.Standard, rules.MutualDraw} {
			played := testgames.Random(games, 1, rules.Standard)
			for i := range played {
				if played[i].Result, played[i].Termination = []rules.Result{rules.SenteWins, rules.GoteWins}[i%2], rules.Resignation; set == rules.MutualDraw {
					played[i].Result, played[i].Termination = rules.Draw, rules.Agreed
				}
			}
			study.Cells = append(study.Cells, analysis.Cell{Name: set.String(), Summary: summaryOf(t, analysis.Conditions{Rules: set, Start: "startpos"}, played...)})
		}
		study.Differences = analysis.Compare(study.Cells)
		text := StudyText(study)
		if at := strings.Index(text, want); at < 0 || games == 20 && at > 0 || strings.Contains(text, "larger than chance") {
			t.Errorf("%d games a cell:\n%s", games, text)
		}
	}
}
