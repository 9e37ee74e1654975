package report

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/atlas"
	"github.com/onekingshogi/oneking/analysis/internal/browser"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

func TestAtlasInABrowser(t *testing.T) {
	weights, err := eval.Load("material")
	if err != nil {
		t.Fatal(err)
	}
	grown, _, err := theory.Grow(t.Context(), theory.Options{Out: t.TempDir(), Weights: weights, Nodes: 100, Positions: 60})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	// So small an atlas has no disagreement and no trap of its own.
	publish := func(folder *store.Folder, a *atlas.Atlas) error {
		first := &a.Openings[0]
		first.SenteScore, first.Disagreement = stats.Score(90, 0, 10, 100), "sente"
		a.Traps = []atlas.Trap{{Side: "sente", Line: "startpos", Move: "1i1h", Best: "2g2f", Range: analysis.Range{Value: -900, Low: -950, High: -800}, FallRate: 0.35}}
		return PublishAtlas(folder, a)
	}
	a, err := atlas.Run(t.Context(), atlas.Options{Out: dir, Theory: grown, Weights: weights, Nodes: 5, Games: 1, Seed: new(uint64(1)), Publish: publish})
	if err != nil {
		t.Fatal(err)
	}
	readPage(t, dir, atlas.JSONName)
	first, reply := a.Openings[0], a.Openings[1]
	if text := AtlasText(a); !strings.Contains(text, "disagree on 1 of 1 opening.") || !strings.Contains(text, "names are ours") {
		t.Errorf("the terminal gets\n%s", text)
	}

	p := browser.Open(t, (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(dir, PageName)), "/")}).String())
	p.Shows("header", "names are ours")
	p.Has("#tree-desk tbody tr", 29)
	p.Click("#tree-desk [data-move='" + first.Game.Moves()[0].String() + "']")
	p.Shows("#tree-desk .caption", first.Name)
	p.Shows("#tree-desk tbody tr", reply.Moves[len(first.Moves)+1:])
	p.Click("#traps tbody td")
	p.Shows("#traps tbody", "35%")
	p.Shows("#tree-desk .position", "startpos moves 1i1h")

	p.Phone()
	p.Tap("#opening-0 summary", "#opening-1 summary", "#opening-1 [data-line]")
	p.Shows("#opening-0 .warning", "The games favour Sente more")
	p.Has("#opening-1 .diagram > svg", 1)
	p.Shows("#tree-desk .caption", reply.Name)
	p.Tap("#opening-1 [data-sample]")
	p.Shows("#game-desk .position", reply.Line)
	p.Await("document.documentElement.scrollWidth <= 360 && [...document.querySelectorAll('.card')].every((e) => e.scrollWidth <= e.clientWidth)", "true")
}

func TestTheWalkFitsAndHoldsTheFeaturedLines(t *testing.T) {
	builtin, err := theory.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	start, _ := builtin.Probe(builtin.Start())
	worst := start.Moves[len(start.Moves)-1]
	const budget = 30_000
	w := walkOf(builtin, []string{lineAfter("startpos", worst.Move.String())}, budget)
	if data, _ := json.Marshal(w.Positions); len(data) > budget || len(data) < budget/2 {
		t.Errorf("the walk has %d bytes", len(data))
	}
	row := w.Positions[0][len(start.Moves)-1]
	game, err := rules.ParseGame(worst.Move.String(), rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	after, _ := builtin.Probe(game)
	same := func(got walkMove, want theory.Move) bool {
		return got.Frame.Move == want.Move.String() && got.Range == analysis.Range{Value: -want.Value, Low: -want.High, High: -want.Low}
	}
	if row.Value != worst.Value || row.Next == 0 || !slices.EqualFunc(w.Positions[row.Next], after.Moves, same) {
		t.Errorf("%+v leads to %+v", row, w.Positions[row.Next])
	}
}
