package report

import (
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/browser"
	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// pageFileOf writes a report, and returns the path of its page.
func pageFileOf(t *testing.T, s *analysis.Summary) string {
	t.Helper()
	dir := t.TempDir()
	if err := Write(dir, s, Options{}); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, PageName)
}

// longestGame plays on at random to the most plies that a game may have.
func longestGame() dataset.Game {
	random, g := rand.New(rand.NewPCG(1, 2)), rules.NewGame(rules.Start(rules.Standard))
	for g.Plies() < rules.MaxGamePlies {
		moves := g.Position().LegalMoves()
		m := moves[random.IntN(len(moves))]
		var next rules.Position
		if g.Position().Play(m, &next); !next.InCheck() && next.HasMoves() || random.IntN(50) == 0 && next.CountMoves() > 2 {
			if g.Play(m) != nil {
				g.Reset(*g.Start())
			}
		}
	}
	return dataset.Game{Start: rules.StartSFEN, Moves: g.Moves(), Result: rules.Draw, Termination: rules.MaxPlies}
}

func TestPageStaysWithinFiveMegabytes(t *testing.T) {
	// Every game twice makes every position worth a table.
	games := testgames.Random(150, 1, rules.Standard)
	s := summaryOf(t, analysis.Conditions{}, append(append(games, games...), longestGame())...)
	long := s.Tree.Game(s.Games - 1)
	for range 60 {
		s.Samples = append(s.Samples, analysis.Sample{Kind: "typical", Game: long})
	}
	info, err := os.Stat(pageFileOf(t, s))
	if err != nil || info.Size() > 5e6 || info.Size() < sampleBytes {
		t.Fatalf("the page has %d bytes (%v), want the samples' room filled and at most 5 MB", info.Size(), err)
	}
	const budget = 50_000
	part, err := excerptOf(s.Tree, s.FirstMoves.Line, budget)
	data, _ := json.Marshal(part.Tables)
	if err != nil || len(data) > budget || len(data) < budget*9/10 || part.Tables[strings.TrimSuffix(rules.StartSFEN, " 1")] == nil {
		t.Errorf("the excerpt has %d bytes (%v), want the start and nearly %d", len(data), err, budget)
	}
	// Each termination has one sample, and three more are chosen in other ways.
	s.Samples = s.Samples[len(s.Samples)-int(rules.Crash)-3:]
	if samples, err := samplesOf(s, sampleBytes); err != nil || len(samples) < len(s.Samples) {
		t.Errorf("%d of %d long samples fit (%v)", len(samples), len(s.Samples), err)
	}
}

func TestTrapsOpenAtTheLosingMove(t *testing.T) {
	fall := testgames.Line(t, "9/8P/9/9/9/1n7/p8/2g6/K6P1 b - 1 moves 2i2h 9g9h", rules.GoteWins)
	samples, err := samplesOf(summaryOf(t, analysis.Conditions{}, fall, fall, fall), sampleBytes)
	if err != nil {
		t.Fatal(err)
	}
	var last sample
	if err := json.Unmarshal(samples[len(samples)-1], &last); err != nil || last.Title != "Trap 1: P-2h? at ply 1" || last.Frames[last.Ply].Move != "2i2h" {
		t.Errorf("the last sample is %+v, %v", last, err)
	}
}

func TestBoardsInABrowser(t *testing.T) {
	const start = "l4r3/9/9/2P6/4K4/9/9/9/4R4 w G 1 moves "
	s := summaryOf(t, analysis.Conditions{Rules: rules.Ko},
		testgames.Line(t, start+"5e6e 7d7c+ 9a9b G*1h 9b9c", rules.SenteWins, -100, 200, -300, 400, -500),
		testgames.Line(t, start+"5e6e 7d7c+ 9a9b G*1h 9b9d", rules.SenteWins, -100, 200, -300, 400, -500),
		testgames.Line(t, start+"5e6e 7d7c 4a3a 5i4i 3a4a 4i5i 4a3a", rules.GoteWins),
		testgames.Line(t, start+"5e4e 4e3e 9a9b 7d7c+ 9b9c 7c7b", rules.GoteWins),
		// This reaches the position after 5e4e without the ban.
		testgames.Line(t, "l4r3/9/9/2P6/5K3/9/9/9/4R4 b G 1 moves 4e5e 5e6e 7d7c+ 9a9b 7c7b 9b9c", rules.SenteWins))
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(pageFileOf(t, s)), "/")}
	p := browser.Open(t, address.String())
	walkTheTree(p)
	replayAGame(p)

	p.Phone()
	p.Tap("#game-desk [name=lettering]", "#game-desk [name=forward]")
	p.Shows("#game-desk output", "Ply 1 of 5")
	p.Await("getComputedStyle(document.querySelector('#tree-desk .king .kanji')).display !== 'none'", "true")
	p.Await("document.documentElement.scrollWidth <= 360", "true")
	p.Picture("report-phone")
}

func walkTheTree(p *browser.Page) {
	const desk = "#tree-desk "
	p.Shows(desk+".status", "Gote to move, in check")
	p.Has(desk+".check", 1)
	p.Shows(desk+"tbody tr", "K-6e5e6e480.0%75%25%75.0%")
	p.Click(desk + "[data-move='5e4e']")
	p.Shows(desk+".barred[data-move='4e5e']", "barred by ko")
	p.Has(desk+".board[data-moves='1']", 1)

	p.Press(kb.ArrowLeft)
	p.Drag(desk+"[data-spot='5e']", desk+"[data-spot='6e']")
	p.Shows(desk+".openings", "4 games reached")
	p.Click(desk+"[data-spot='7d']", desk+"[data-spot='7c']", "[name=promote]", desk+"[data-move='9a9b']")
	p.Has(desk+"[data-on='7c'] .promoted", 1)
	p.Click(desk+"[data-spot='sente:G']", desk+"[data-spot='1h']")
	p.Shows(desk+".position", "moves 5e6e 7d7c+ 9a9b G*1h")
	p.Has(desk+"[data-on='sente:G']", 0)
	p.Has(desk+".board .last", 2)
	p.Picture("report-explorer")

	p.Click(desk+".variation button", desk+"[data-move='7d7c']")
	for _, move := range []string{"4a3a", "5i4i", "3a4a", "4i5i"} {
		p.Click(desk + "[data-move='" + move + "']")
	}
	p.Shows(desk+".beside", "repeats the position after ply 2")
}

func replayAGame(p *browser.Page) {
	const desk = "#game-desk "
	p.Shows(desk+".caption", "Sente wins by resignation, 5 plies")
	p.Click(desk + "[name=forward]")
	p.Press(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	p.Shows(desk+"[aria-current]", "2P-7c+")
	p.Shows(desk+"output", "Ply 2 of 5: score +300")
	p.Shows("#tree-desk [aria-current]", "6R-5i")
	p.Press(kb.End)
	p.Shows(desk+"[aria-current]", "5L-9c")
	p.Click(desk + ".curve svg")
	p.Await("/Ply [23] of/.test(document.querySelector('#game-desk output').value)", "true")
	p.Set(desk+"select", "1")
	p.Shows(desk+".beside", "This game has no engine scores")
	p.Set(desk+"select", "0")
}
