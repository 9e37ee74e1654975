package report

import (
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
	only.Name = "P-7f"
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
	if text := BalanceText(s, nil); !strings.Contains(text, "Sente has the advantage after P-2f.") || strings.Contains(text, "first move") {
		t.Errorf("got\n%s", text)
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
