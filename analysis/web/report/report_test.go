package report

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func summaryOf(t *testing.T, c analysis.Conditions, games ...dataset.Game) *analysis.Summary {
	t.Helper()
	s, err := (&analysis.Collection{Conditions: c, Games: games}).Summarize(t.Context(), analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

var (
	// A page may hold scripts, whose text is not the reader's.
	scripts = regexp.MustCompile(`(?s)<script.*?</script>`)
	faults  = regexp.MustCompile(`\bNaN\b|\bInf\b|%!|ZgotmplZ|0xc0|(src|href)="(https?:)?//|\x60oneking|[ >(]1 (nodes|games|plies|lines|positions)\b`)
)

// readPage returns the page in dir, once it has checked it and the JSON beside it.
func readPage(t *testing.T, dir, numbers string) string {
	t.Helper()
	if data, err := os.ReadFile(filepath.Join(dir, numbers)); err != nil || !json.Valid(data) {
		t.Fatalf("%s is not JSON: %v", numbers, err)
	}
	page, err := os.ReadFile(filepath.Join(dir, PageName))
	if err != nil {
		t.Fatal(err)
	}
	if fault := faults.Find(scripts.ReplaceAll(page, nil)); fault != nil {
		t.Errorf("the page holds %s", fault)
	}
	return string(page)
}

func written(t *testing.T, s *analysis.Summary, o Options) string {
	t.Helper()
	dir := t.TempDir()
	if err := Write(dir, s, o); err != nil {
		t.Fatal(err)
	}
	return readPage(t, dir, "report.json")
}

func publishStudy(t *testing.T, dir string, study *analysis.Study) {
	t.Helper()
	folder, err := store.Claim(dir, "study")
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(PublishStudy(folder, study), folder.Unlock()); err != nil {
		t.Fatal(err)
	}
}

func TestTooLittleIsSaid(t *testing.T) {
	draws := slices.DeleteFunc(testgames.Random(100, 1, rules.Standard), func(g dataset.Game) bool { return g.Result != rules.Draw })
	for i := range draws {
		draws[i].Termination = rules.Agreed
	}
	reasons := map[string]string{"one game": "too few games to tell", "no moves": "too few games to tell", "all draws": "Nobody won a game"}
	for name, games := range map[string][]dataset.Game{
		"one game":  {testgames.Line(t, "startpos moves 1g1f", rules.SenteWins)},
		"no moves":  {testgames.Line(t, "startpos", rules.GoteWins)},
		"all draws": draws,
	} {
		s := summaryOf(t, analysis.Conditions{}, games...)
		if page := written(t, s, Options{}); !strings.Contains(page, reasons[name]) || !strings.Contains(BalanceText(s, nil), reasons[name]) {
			t.Errorf("%s: the summary is\n%s", name, BalanceText(s, nil))
		}
	}
}

func TestVerdictFollowsTheInterval(t *testing.T) {
	for wins, want := range map[int]string{
		600: "Sente, who moves first, has the advantage.",
		520: "These games cannot tell the first-move advantage from none.",
		400: "Gote, who moves second, has the advantage.",
	} {
		s := &analysis.Summary{Evidence: analysis.OfReplicas, SenteScore: stats.Score(wins, 0, 1000-wins, 1000), FirstMoves: analysis.FirstMoves{Mover: "sente"}}
		if got := advantage(s).Headline; got != want {
			t.Errorf("%d wins: %s", wins, got)
		}
		s.Evidence = analysis.OfGames
		if got := advantage(s).Headline; !strings.Contains(got, "hese games") {
			t.Errorf("%d wins without replicas: %s", wins, got)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "</script><img src=x>\x1b[2J"
	s := summaryOf(t, analysis.Conditions{
		Opening: name, Start: name, Engine: name, Weights: []dataset.Weights{{Name: name}},
		Settings: map[string]string{name: name}, Datasets: []analysis.Source{{Path: name}},
	}, testgames.Random(40, 1, rules.Standard)...)
	history := []Generation{{Model: name, Loss: []LossPoint{{Train: 1}}, Pieces: []PieceValue{{Piece: name}}}}
	page, dir := written(t, s, Options{History: history}), t.TempDir()
	study := &analysis.Study{Weights: name, Cells: []analysis.Cell{{Summary: s}}}
	publishStudy(t, dir, study)
	for _, page := range []string{page, readPage(t, dir, "study.json")} {
		if strings.Contains(page, "<img") || !strings.Contains(page, "&lt;img") {
			t.Error("a name became markup, or is missing")
		}
	}
	if strings.Contains(BalanceText(s, nil)+StudyText(study), "\x1b") {
		t.Error("a name reaches the terminal as a control sequence")
	}
}

func TestStudyNamesOnlyClearDifferences(t *testing.T) {
	base := summaryOf(t, analysis.Conditions{Start: "startpos"}, testgames.Random(40, 1, rules.Standard)...)
	cell := func(r rules.Rules, nodes int64, wins int) analysis.Cell {
		s := *base
		s.Rules, s.Nodes, s.SenteScore = r, nodes, stats.Score(wins, 0, 1000-wins, 1000)
		return analysis.Cell{Name: r.String() + prose.Count(nodes), Summary: &s}
	}
	study := &analysis.Study{Cells: []analysis.Cell{cell(0, 1, 500), cell(0, 4, 547), cell(rules.Ko, 1, 600), cell(rules.Ko, 4, 590)}}
	study.Differences = analysis.Compare(study.Cells)
	text := StudyText(study)
	if !strings.Contains(text, "Sente's score changes with the rules: by +10.0 points for ko at 1 node.") || !strings.Contains(text, "cannot tell that Sente's score changes with strength") {
		t.Errorf("got\n%s", text)
	}
}
